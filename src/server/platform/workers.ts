import { join } from "node:path";
import { Piscina } from "piscina";
import { MINUTE } from "@/core/time";
import { packageRoot } from "./package";

/** Filing and reading each have a thread, so that a flood of one never holds up the other. */
export type Lane = "filing" | "reading";

export interface Workers {
  run(lane: Lane, task: unknown): Promise<unknown>;
  close(): Promise<void>;
}

/** Threads start on first use and stop when idle. One a lane, so that what it caches is found again. */
export function createWorkers(): Workers {
  const filename = join(packageRoot, "dist", "worker.js");
  const pool = (): Piscina =>
    new Piscina({ filename, minThreads: 0, maxThreads: 1, idleTimeout: 5 * MINUTE });
  const pools = { filing: pool(), reading: pool() };
  return {
    run: (lane, task) => pools[lane].run(task),
    close: async () => void (await Promise.all([pools.filing.destroy(), pools.reading.destroy()])),
  };
}
