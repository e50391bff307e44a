import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BroadcastChannel } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { createWorkers } from "./workers";

const WORKER = `
  import { BroadcastChannel, threadId } from "node:worker_threads";
  export default function (task) {
    if (task !== "spin") return threadId;
    new BroadcastChannel("spinning").postMessage(null);
    for (;;);
  }`;

test("a task past its deadline is stopped, and those that waited behind it run on a new thread", async () => {
  const folder = mkdtempSync(join(tmpdir(), "debrief-workers-"));
  writeFileSync(join(folder, "worker.mjs"), WORKER);
  const workers = createWorkers(join(folder, "worker.mjs"));
  const spinning = new BroadcastChannel("spinning");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(async () => {
    vi.useRealTimers();
    spinning.close();
    await workers.close();
    rmSync(folder, { recursive: true });
  });

  const first = await workers.run("reading", "id");
  const hasStarted = new Promise((resolve) => (spinning.onmessage = resolve));
  const stuck = workers.run("reading", "spin");
  const waiting = [workers.run("reading", "id"), workers.run("reading", "id")];
  await hasStarted;
  vi.advanceTimersByTime(30_000);

  await expect(stuck).rejects.toMatchObject({
    code: "PAYLOAD_TOO_LARGE",
    message: expect.stringContaining("more than 30 seconds"),
  });
  const [second, third] = await Promise.all(waiting);
  expect(second).not.toBe(first);
  expect(third).toBe(second);
});
