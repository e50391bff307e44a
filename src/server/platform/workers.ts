import { join } from "node:path";
import { Piscina } from "piscina";
import { MINUTE } from "@/core/time";
import { packageRoot } from "./package";

/** Each kind of work has a thread, so that a flood of one never holds up another. */
export type Lane = "filing" | "reading" | "exporting";

export interface Workers {
  run(lane: Lane, task: unknown): Promise<unknown>;
  close(): Promise<void>;
}

/** Threads start on first use and stop when idle. One a lane, so that what it caches is found again. */
export function createWorkers(): Workers {
  const filename = join(packageRoot, "dist", "worker.js");
  const pool = (): Piscina =>
    new Piscina({ filename, minThreads: 0, maxThreads: 1, idleTimeout: 5 * MINUTE });
  const pools = { filing: pool(), reading: pool(), exporting: pool() };
  return {
    run: (lane, task) => pools[lane].run(task),
    close: async () => void (await Promise.all(Object.values(pools).map((each) => each.destroy()))),
  };
}
