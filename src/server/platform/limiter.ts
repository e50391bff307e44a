import { RateLimiterMemory } from "rate-limiter-flexible";
import { SECOND } from "@/core/time";

export interface Allowance {
  /** Tells this limit's counts from those of any other. */
  name: string;
  points: number;
  /** A key's window opens at its first use, and lasts this many milliseconds. */
  duration: number;
}

/** Counts uses by key, across all instances. */
export interface Limiter {
  /** Resolves to 0 if the points were taken; otherwise none were, and it resolves to the milliseconds to wait. */
  take(key: string, points: number): Promise<number>;
  giveBack(key: string, points: number): Promise<void>;
}

export function memoryLimiter({ points: allowed, duration }: Allowance): Limiter {
  const counts = new RateLimiterMemory({ points: allowed, duration: duration / SECOND });
  const giveBack = async (key: string, points: number): Promise<void> =>
    void (await counts.reward(key, points));
  return {
    giveBack,
    async take(key, points) {
      const { consumedPoints, msBeforeNext } = await counts.penalty(key, points);
      if (consumedPoints <= allowed) return 0;
      await giveBack(key, points);
      return Math.max(1, msBeforeNext);
    },
  };
}
