import { Cron } from "croner";
import { DAY, WEEK } from "@/core/time";
import { operator, personOf, type Actor } from "@/server/access/actor";
import type { Settings } from "@/server/platform/settings";
import { createAgent } from "@/server/services/agents/create";
import { openDueItems } from "@/server/services/attention/sweep";
import { markRead } from "@/server/services/catch-up/mark-read";
import { presentMoment, writeMoment } from "@/server/services/catch-up/span";
import { fileBatch } from "@/server/services/filing/file";
import { addPerson } from "@/server/services/people/add";
import { closeRuntime, openRuntime, type Runtime } from "@/server/services/runtime";
import { office } from "./fleet/office";
import { operations } from "./fleet/operations";
import { sales } from "./fleet/sales";
import { randomFor } from "./random";
import { addQuestionAndNote } from "./replies";
import type { Routine } from "./routine";
import { addVisitorsChoices } from "./visitor";

const HISTORY = 8 * WEEK;
/** How long the person has been away, so that the overview has something to catch them up on. */
const ABSENCE = 3 * DAY;
const UTC = { utcOffset: 0 };
const routines = [...sales, ...operations, ...office];

export interface Simulation {
  /** Goes on filing through a running server. Returns a function that stops it. */
  keepFiling(runtime: Runtime): () => void;
}

function runsOf(routine: Routine, until: number): { routine: Routine; at: Date }[] {
  const schedule = new Cron(routine.cron, UTC);
  const runs = [];
  for (
    let at = schedule.nextRun(new Date(until - (routine.history ?? HISTORY)));
    at && +at < until;
    at = schedule.nextRun(at)
  ) {
    runs.push({ routine, at });
  }
  return runs;
}

/** Fills an empty store by running the fleet against a clock that starts eight weeks ago. */
export async function simulateHistory(
  settings: Settings,
  admin: { email: string; password: string },
): Promise<Simulation> {
  const start = Date.now();
  const agents = new Map<string, Actor>();

  async function file(runtime: Runtime, routine: Routine, at: Date): Promise<void> {
    const reports = routine.file({ at, ago: start - +at, random: randomFor(routine.agent, +at) });
    await fileBatch({ ...runtime, actor: agents.get(routine.agent) as Actor }, { reports });
  }

  let now = new Date(start - HISTORY);
  const runtime = await openRuntime(settings, { now: () => now });
  const ctx = { ...runtime, actor: operator("demo") };
  try {
    const { id: owner_id } = await addPerson(ctx, { ...admin, name: "Demo (simulated data)", role: "admin" });
    for (const { agent: name } of routines) {
      const { key } = await createAgent(ctx, { name, owner_id, read_fleet: name === "chief-of-staff" });
      agents.set(name, await ctx.auth.authenticate({ authorization: `Bearer ${key}` }));
    }

    const runs = routines.flatMap((routine) => runsOf(routine, start)).sort((a, b) => +a.at - +b.at);
    const left = start - ABSENCE;
    for (const { routine, at } of runs.filter(({ at }) => +at < left))
      await file(runtime, routine, (now = at));
    now = new Date(left);
    const reader = { ...runtime, actor: personOf({ id: owner_id, email: admin.email, role: "admin" }) };
    await markRead(reader, { as_of: writeMoment(await presentMoment(reader)) });
    for (const { routine, at } of runs.filter(({ at }) => +at >= left))
      await file(runtime, routine, (now = at));

    now = new Date(start);
    await addVisitorsChoices(reader);
    await addQuestionAndNote(ctx, agents.get("bookkeeper") as Actor);
    await openDueItems(ctx);
  } finally {
    await closeRuntime(runtime);
  }

  return {
    keepFiling(live) {
      const onError = (err: unknown): void => live.log.error({ err }, "a simulated agent could not file");
      const jobs = routines.map(
        (routine) =>
          new Cron(routine.cron, { ...UTC, catch: onError }, () => file(live, routine, new Date())),
      );
      return () => jobs.forEach((job) => job.stop());
    },
  };
}
