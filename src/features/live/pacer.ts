import { SECOND } from "@/core/time";

type Task = () => unknown;

/** Events come in bursts, so even the first of them waits a moment for the rest. */
const GATHER_MS = 100;

export interface Pacer {
  /** Runs `task` in the next round: once, however often it is asked for until then. */
  ask(task: Task): void;
  forget(task: Task): void;
  /** Nothing runs while paused, and nothing that was asked for is lost. */
  setPaused(isPaused: boolean): void;
}

/**
 * Runs tasks in rounds at least a second apart. A round starts its tasks together, so that the API client
 * sends their queries as one request. A task that is still running is left for the next round.
 */
export function createPacer(): Pacer {
  const due = new Set<Task>();
  const running = new Set<Task>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastRound = -Infinity;
  let paused = false;

  const ready = (): Task[] => (paused ? [] : [...due].filter((task) => !running.has(task)));

  function schedule(): void {
    if (timer !== undefined || ready().length === 0) return;
    timer = setTimeout(round, Math.max(GATHER_MS, lastRound + SECOND - performance.now()));
  }

  function round(): void {
    timer = undefined;
    lastRound = performance.now();
    for (const task of ready()) void run(task);
  }

  async function run(task: Task): Promise<void> {
    due.delete(task);
    running.add(task);
    try {
      await task();
    } finally {
      running.delete(task);
      schedule();
    }
  }

  return {
    ask(task) {
      due.add(task);
      schedule();
    },
    forget: (task) => void due.delete(task),
    setPaused(isPaused) {
      paused = isPaused;
      schedule();
    },
  };
}
