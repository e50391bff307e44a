import { Refusal } from "@/core/refusal";
import { MINUTE, SECOND } from "@/core/time";
import type { Platform } from "@/server/platform/platform";

const WINDOW = 15 * MINUTE;

/** How often something may be tried within a window that opens with the first try. */
export interface Allowance {
  key: string;
  limit: number;
}

export async function countAttempts({ db, clock }: Platform, key: string): Promise<number> {
  const row = await db.attempt.findUnique({ where: { key, expires_at: { gt: clock.now() } } });
  return row?.count ?? 0;
}

/**
 * Counts one try against each allowance, or refuses if any is used up. The count is in the database, so it holds
 * across restarts and instances, and is taken before the try, so tries made at the same moment cannot outrun it.
 */
export async function chargeAttempt(
  { db, clock }: Platform,
  what: string,
  allowances: Allowance[],
): Promise<void> {
  const now = clock.now();
  await db.write(async (tx) => {
    for (const { key, limit } of allowances) {
      const open = await tx.attempt.findUnique({ where: { key, expires_at: { gt: now } } });
      if (open && open.count >= limit) throw tooMany(what, +open.expires_at - +now);
      const row = {
        key,
        count: (open?.count ?? 0) + 1,
        expires_at: open?.expires_at ?? new Date(+now + WINDOW),
      };
      await tx.attempt.upsert({ where: { key }, create: row, update: row });
    }
  });
}

export async function refundAttempt({ db }: Platform, allowances: Allowance[]): Promise<void> {
  await db.attempt.updateMany({
    where: { key: { in: allowances.map(({ key }) => key) }, count: { gt: 0 } },
    data: { count: { decrement: 1 } },
  });
}

function tooMany(what: string, wait: number): Refusal {
  const minutes = Math.ceil(wait / MINUTE);
  return new Refusal(
    "TOO_MANY_REQUESTS",
    `Too many ${what}. Try again in ${minutes === 1 ? "a minute" : `${minutes} minutes`}.`,
    Math.ceil(wait / SECOND),
  );
}
