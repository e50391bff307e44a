import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createPacer } from "./pacer";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("under a flood, tasks run together once a second, and once more after it", async () => {
  const pacer = createPacer();
  const runs = { a: [] as number[], b: [] as number[] };
  const started = Date.now();
  const tasks = Object.values(runs).map((times) => () => times.push(Date.now() - started));

  for (let event = 0; event < 600; event++) {
    tasks.forEach(pacer.ask);
    await vi.advanceTimersByTimeAsync(5);
  }
  await vi.runAllTimersAsync();
  expect(runs).toEqual({ a: [100, 1100, 2100, 3100], b: [100, 1100, 2100, 3100] });
});

test("a slow task is not started twice, holds up no other, and runs again when it ends", async () => {
  const pacer = createPacer();
  const slow = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 5000)));
  const quick = vi.fn();
  for (let second = 0; second < 3; second++) {
    [slow, quick].forEach(pacer.ask);
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect([slow, quick].map((task) => task.mock.calls.length)).toEqual([1, 3]);
  await vi.runAllTimersAsync();
  expect(slow).toHaveBeenCalledTimes(2);
});

test("what is asked for during a pause runs after it", async () => {
  const pacer = createPacer();
  const task = vi.fn();
  pacer.setPaused(true);
  pacer.ask(task);
  await vi.runAllTimersAsync();
  expect(task).not.toHaveBeenCalled();
  pacer.setPaused(false);
  await vi.runAllTimersAsync();
  expect(task).toHaveBeenCalledOnce();
});
