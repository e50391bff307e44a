import { join } from "node:path";
import { Mutex } from "async-mutex";
import { Piscina } from "piscina";
import { Refusal } from "@/core/refusal";
import { MINUTE, SECOND } from "@/core/time";
import { packageRoot } from "./package";

/**
 * Each kind of work has a thread, so that a flood of one never delays another. Those that cache nothing stop sooner
 * when idle, and those that no reader waits behind give a task longer.
 */
const POOLS = {
  filing: { idleTimeout: 15 * SECOND, deadline: 30 * SECOND },
  // Reports of this size are common, so they wait neither for large ones nor, mostly, for a thread to start.
  filingMedium: { idleTimeout: 5 * MINUTE, deadline: 30 * SECOND },
  rebuilding: { idleTimeout: 15 * SECOND, deadline: 2 * MINUTE },
  indexing: { idleTimeout: 15 * SECOND, deadline: 2 * MINUTE },
  reading: { idleTimeout: 5 * MINUTE, deadline: 30 * SECOND },
  exporting: { idleTimeout: 5 * MINUTE, deadline: 2 * MINUTE },
  visiting: { idleTimeout: 5 * MINUTE, deadline: 30 * SECOND },
};
export type WorkerPool = keyof typeof POOLS;

/** A task was stopped for the time or memory that it took. Trying it again would cost as much. */
export class TooCostly extends Refusal {
  constructor(excess: string) {
    super(
      "PAYLOAD_TOO_LARGE",
      `This took ${excess}, and was stopped so that others are not held up. Split the report into smaller ones.`,
    );
  }
}

export interface Workers {
  run(pool: WorkerPool, task: unknown): Promise<unknown>;
  close(): Promise<void>;
}

/** Threads start on first use and stop when idle. Each pool has one, so a task finds what an earlier one cached. */
export function createWorkers(filename = join(packageRoot, "dist", "worker.js")): Workers {
  const threads = Object.fromEntries(
    Object.entries(POOLS).map(([name, times]) => [name, createThread(filename, times)]),
  ) as Record<WorkerPool, Thread>;
  return {
    run: (pool, task) => threads[pool].run(task),
    close: async () => void (await Promise.all(Object.values(threads).map((each) => each.close()))),
  };
}

interface Thread {
  run(task: unknown): Promise<unknown>;
  close(): Promise<void>;
}

function createThread(filename: string, { idleTimeout, deadline }: (typeof POOLS)[WorkerPool]): Thread {
  const pool = new Piscina({ filename, minThreads: 0, maxThreads: 1, idleTimeout });
  // Tasks wait here and not in the pool, so that each one's time counts from its own start.
  const queue = new Mutex();

  async function runNow(task: unknown): Promise<unknown> {
    const overdue = new AbortController();
    const timer = setTimeout(() => overdue.abort(), deadline);
    try {
      // An abort ends the thread, and the next task starts a new one.
      return await pool.run(task, { signal: overdue.signal });
    } catch (error) {
      if (overdue.signal.aborted) throw new TooCostly(`more than ${deadline / SECOND} seconds`);
      if ((error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY")
        throw new TooCostly("more memory than the server has");
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    run: (task) => queue.runExclusive(() => runNow(task)),
    close() {
      queue.cancel();
      return pool.destroy();
    },
  };
}
