import { vi } from "vitest";

/** Retries a check until it passes. It waits for nearly the whole of a test's time, so a slow machine cannot fail it. */
export const eventually = <Result>(check: () => Result | Promise<Result>) => vi.waitFor(check, 50_000);
