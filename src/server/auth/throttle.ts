import { Refusal } from "@/core/refusal";
import { MINUTE, SECOND } from "@/core/time";
import type { Limit } from "@/server/platform/limiter";
import type { Platform } from "@/server/platform/platform";

const WINDOW = 15 * MINUTE;

/** How often something may be tried within a window that opens with the first try. */
export interface Allowance {
  key: string;
  limit: number;
}

const limitOf = ({ key, limit }: Allowance): Limit => ({ key, points: limit, duration: WINDOW });

export function countAttempts({ limiter }: Platform, key: string): Promise<number> {
  return limiter.used({ key, duration: WINDOW });
}

/** Counts a try before it is made, so that tries made at the same moment cannot outrun the limit. */
export async function chargeAttempt(
  { limiter }: Platform,
  what: string,
  allowances: Allowance[],
): Promise<void> {
  const exceeded = await limiter.take(allowances.map(limitOf));
  if (!exceeded) return;
  const minutes = Math.ceil(exceeded.wait / MINUTE);
  throw new Refusal(
    "TOO_MANY_REQUESTS",
    `Too many ${what}. Try again in ${minutes === 1 ? "a minute" : `${minutes} minutes`}.`,
    Math.ceil(exceeded.wait / SECOND),
  );
}

export function refundAttempt({ limiter }: Platform, allowances: Allowance[]): Promise<void> {
  return limiter.giveBack(allowances.map(limitOf));
}
