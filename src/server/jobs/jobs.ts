import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { HOUR, MINUTE, SECOND } from "@/core/time";
import { operator } from "@/server/access/actor";
import { deleteExpiredCredentials } from "@/server/auth/expire";
import { excuseDowntime, openDueItems, pruneClosedItems } from "@/server/services/attention/sweep";
import type { Context } from "@/server/services/context";
import { queueDueDigests } from "@/server/services/digest/schedule";
import { summarizeNewPoints } from "@/server/services/numbers/summarize";
import { expireQuestions } from "@/server/services/questions/expire";
import { pruneRedactedQuestions } from "@/server/services/questions/remove";
import { rebuildIfDue } from "@/server/services/rebuild/rebuild";
import { sweep } from "@/server/services/retention/sweep";
import { tidyStore } from "@/server/services/retention/tidy";
import { indexNextRows } from "@/server/services/rows/index-rows";
import type { Runtime } from "@/server/services/runtime";
import { indexNextSlice } from "@/server/services/search/index-reports";
import { pruneIdleSeries } from "@/server/services/series/prune";
import { checkWrites } from "@/server/services/storage/check-writes";
import { expireDeliveries } from "@/server/services/webhooks/prune";
import { sendWebhooks } from "./send-webhooks";

interface Job {
  /** The pause after a run, in milliseconds. The first run is at start. */
  pause: number;
  /** Runs before the first run, and again after a failure, such as the database being down. */
  start?(ctx: Context): Promise<unknown>;
  /** Resolves to true to run again at once. */
  run(ctx: Context, stopping: AbortSignal): Promise<unknown>;
}

const JOBS = {
  credentials: { pause: HOUR, run: deleteExpiredCredentials },
  search: { pause: SECOND / 2, run: indexNextSlice },
  rows: { pause: SECOND, run: indexNextRows },
  summaries: { pause: 10 * SECOND, run: summarizeNewPoints },
  access: { pause: SECOND / 2, run: (ctx) => ctx.access.refresh() },
  attention: { pause: SECOND, start: excuseDowntime, run: openDueItems },
  questions: { pause: SECOND / 2, run: expireQuestions },
  "redacted questions": { pause: HOUR, run: pruneRedactedQuestions },
  "closed items": { pause: HOUR, run: pruneClosedItems },
  "idle series": { pause: HOUR, run: pruneIdleSeries },
  webhooks: { pause: SECOND, run: sendWebhooks },
  digests: { pause: 5 * SECOND, run: queueDueDigests },
  "stale deliveries": { pause: HOUR, run: expireDeliveries },
  writes: { pause: 5 * SECOND, run: checkWrites },
  rebuild: { pause: MINUTE, run: rebuildIfDue },
  retention: {
    pause: HOUR,
    run: (ctx, stopping) => sweep(ctx, stopping).then(() => tidyStore(ctx, stopping)),
  },
} satisfies Record<string, Job>;

export type JobName = keyof typeof JOBS;

/** A job's first run compiles its queries. All at once, those would stall the first requests for half a second. */
const BETWEEN_FIRST_RUNS = 50;

async function repeat(runtime: Runtime, name: JobName, delay: number, signal: AbortSignal): Promise<void> {
  const job: Job = JOBS[name];
  const wait = (time: number): Promise<unknown> => sleep(time, undefined, { signal }).catch(() => undefined);
  const ctx = { ...runtime, actor: operator(name) };
  let hasStarted = false;
  await wait(delay);
  while (!signal.aborted) {
    let outcome: unknown;
    try {
      if (!hasStarted) await job.start?.(ctx);
      hasStarted = true;
      outcome = await job.run(ctx, signal);
    } catch (err) {
      ctx.log.error({ err, job: name }, "job failed");
      hasStarted = false;
    }
    await wait(outcome === true ? 0 : job.pause);
  }
}

/** Returns a function that stops the jobs, and waits for any run in progress. */
export function startJobs(runtime: Runtime, names = Object.keys(JOBS) as JobName[]): () => Promise<void> {
  const stopping = new AbortController();
  // Every job listens, and past ten Node would warn of a leak.
  setMaxListeners(0, stopping.signal);
  const running = names.map((name, index) =>
    repeat(runtime, name, index * BETWEEN_FIRST_RUNS, stopping.signal),
  );
  return async () => {
    stopping.abort();
    await Promise.all(running);
  };
}
