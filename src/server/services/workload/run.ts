import { Refusal } from "@/core/refusal";
import type { Actor } from "@/server/access/actor";
import type { Platform } from "@/server/platform/platform";
import type { WorkerPool } from "@/server/platform/workers";
import { pace } from "./pace";
import { tasks, type Tasks } from "./tasks";
import type { TaskOutcome } from "./worker";

/** Work on less than this is short at worst, and is usually quicker to do here than to send to a worker. */
export const LARGE_BYTES = 64 * 1024;

/** Deriving all that is stored beside a payload costs this many times as much as reading it. */
export const DERIVING_COST = 4;

/** The most of a payload that is derived here. */
export const MEDIUM_BYTES = LARGE_BYTES / DERIVING_COST;

/** Work on less than this is too slight to wait for a turn. */
export const SLIGHT_BYTES = 4 * 1024;

export interface Work {
  pool: WorkerPool;
  bytes: number;
}

/** Where a request of this size is read and its reports are prepared. */
export function workOfFiling(bytes: number): Work {
  return {
    pool: bytes < LARGE_BYTES ? "filingMedium" : "filing",
    bytes: bytes <= MEDIUM_BYTES ? bytes : Infinity,
  };
}

/** Runs a task here if its input is small, and otherwise in a worker, so that it never blocks the event loop. */
export async function runTask<Name extends keyof Tasks>(
  { workers, actor }: Pick<Platform, "workers"> & { actor?: Actor },
  { pool, bytes }: Work,
  name: Name,
  input: Parameters<Tasks[Name]>[0],
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  // Whatever the visitors of public links ask for, they wait only for each other.
  const thread = actor?.kind === "visitor" ? "visiting" : pool;
  if (bytes >= SLIGHT_BYTES && bytes < LARGE_BYTES) await pace();
  const outcome =
    bytes < LARGE_BYTES
      ? { result: await tasks[name](input as never) }
      : ((await workers.run(thread, { name, input })) as TaskOutcome);

  if ("refused" in outcome) throw new Refusal(outcome.refused.code, outcome.refused.message);
  return outcome.result as Awaited<ReturnType<Tasks[Name]>>;
}
