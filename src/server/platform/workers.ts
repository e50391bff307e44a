import { join } from "node:path";
import { Piscina } from "piscina";
import { MINUTE, SECOND } from "@/core/time";
import { packageRoot } from "./package";

/** Each kind of work has a thread, so that a flood of one never delays another. */
export type WorkerPool = "filing" | "reading" | "exporting" | "rebuilding" | "indexing" | "visiting";

export interface Workers {
  run(pool: WorkerPool, task: unknown): Promise<unknown>;
  close(): Promise<void>;
}

/** Threads start on first use and stop when idle. Each pool has one, so a task finds what an earlier one cached. */
export function createWorkers(): Workers {
  const filename = join(packageRoot, "dist", "worker.js");
  const pool = (idleTimeout: number): Piscina =>
    new Piscina({ filename, minThreads: 0, maxThreads: 1, idleTimeout });
  // The threads that cache nothing stop sooner.
  const pools = {
    filing: pool(15 * SECOND),
    rebuilding: pool(15 * SECOND),
    indexing: pool(15 * SECOND),
    reading: pool(5 * MINUTE),
    exporting: pool(5 * MINUTE),
    visiting: pool(5 * MINUTE),
  };
  return {
    run: (pool, task) => pools[pool].run(task),
    close: async () => void (await Promise.all(Object.values(pools).map((each) => each.destroy()))),
  };
}
