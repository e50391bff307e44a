import { monitorEventLoopDelay } from "node:perf_hooks";
import { isMainThread } from "node:worker_threads";

// Loaded into the server under test. Each SIGUSR2 prints the longest that its main thread was busy since the last.

if (isMainThread) {
  const delays = monitorEventLoopDelay({ resolution: 2 });
  process.on("SIGUSR2", () => {
    console.log(`Longest stall: ${delays.max / 1e6} ms`);
    delays.reset();
    delays.enable();
  });
}
