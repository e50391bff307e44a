import { setTimeout as sleep } from "node:timers/promises";
import { HOUR, SECOND } from "@/core/time";
import { operator } from "@/server/access/actor";
import { excuseDowntime, openDueItems, pruneClosedItems } from "@/server/services/attention/sweep";
import type { Context } from "@/server/services/context";
import { deleteExpiredCredentials } from "@/server/auth/expire";
import { sweep } from "@/server/services/retention/sweep";
import { tidyStore } from "@/server/services/retention/tidy";
import type { Runtime } from "@/server/services/runtime";
import { indexNextSlice } from "@/server/services/search/index-reports";
import { pruneIdleSeries } from "@/server/services/series/prune";
import { expireDeliveries } from "@/server/services/webhooks/prune";
import { sendWebhooks } from "./send-webhooks";

interface Job {
  name: string;
  /** The pause after a run, in milliseconds. The first run is soon after start. */
  pause: number;
  /** Runs before the first run, and again after a failure, such as the database being down. */
  start?(ctx: Context): Promise<unknown>;
  /** Resolves to true to run again at once. */
  run(ctx: Context, stopping: AbortSignal): Promise<unknown>;
}

const jobs: Job[] = [
  { name: "credentials", pause: HOUR, run: deleteExpiredCredentials },
  { name: "search", pause: SECOND / 2, run: indexNextSlice },
  { name: "access", pause: SECOND / 2, run: (ctx) => ctx.access.refresh() },
  { name: "attention", pause: SECOND, start: excuseDowntime, run: openDueItems },
  { name: "closed items", pause: HOUR, run: pruneClosedItems },
  { name: "idle series", pause: HOUR, run: pruneIdleSeries },
  { name: "webhooks", pause: SECOND, run: sendWebhooks },
  { name: "stale deliveries", pause: HOUR, run: expireDeliveries },
  // Last, so that its first run, the heaviest, starts after the first requests.
  {
    name: "retention",
    pause: HOUR,
    run: (ctx, stopping) => sweep(ctx, stopping).then(() => tidyStore(ctx, stopping)),
  },
];

/** A job's first run compiles its queries. All at once, those would hold the first requests up for half a second. */
const BETWEEN_FIRST_RUNS = 50;

async function repeat(runtime: Runtime, job: Job, delay: number, signal: AbortSignal): Promise<void> {
  const rest = (time: number): Promise<unknown> => sleep(time, undefined, { signal }).catch(() => undefined);
  const ctx = { ...runtime, actor: operator(job.name) };
  let hasStarted = false;
  await rest(delay);
  while (!signal.aborted) {
    let outcome: unknown;
    try {
      if (!hasStarted) await job.start?.(ctx);
      hasStarted = true;
      outcome = await job.run(ctx, signal);
    } catch (err) {
      ctx.log.error({ err, job: job.name }, "job failed");
      hasStarted = false;
    }
    await rest(outcome === true ? 0 : job.pause);
  }
}

/** Returns a function that stops the jobs, and waits for any run in progress. */
export function startJobs(runtime: Runtime): () => Promise<void> {
  const stopping = new AbortController();
  const running = jobs.map((job, index) =>
    repeat(runtime, job, (index + 1) * BETWEEN_FIRST_RUNS, stopping.signal),
  );
  return async () => {
    stopping.abort();
    await Promise.all(running);
  };
}
