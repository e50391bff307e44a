import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";
import type { Clock } from "./clock";
import type { Database } from "./db/database";
import { sql, type Sql } from "./db/sql";
import type { Attempt } from "./generated/sqlite/client";

/** So many points may be used under this key in a window, which opens at the first use. */
export interface Limit {
  key: string;
  points: number;
  /** The window's length in milliseconds. */
  duration: number;
  /** How many points an instance may take ahead of need, so that most uses write nothing. */
  ahead?: number;
}

interface Exceeded<Each extends Limit> {
  limit: Each;
  /** Milliseconds until its window ends. */
  wait: number;
}

/** Counts are in the database, so they last across restarts and are shared by all instances. */
export interface Limiter {
  /** Takes `cost` points from every limit. If one has too few left, it takes none and returns that limit. */
  take<Each extends Limit>(limits: Each[], cost?: number): Promise<Exceeded<Each> | undefined>;
  /** Returns one point to each limit. */
  giveBack(limits: Limit[]): Promise<void>;
  used(limit: Pick<Limit, "key" | "duration">): Promise<number>;
}

/** Points that this instance has taken ahead and not yet used. */
interface LocalQuota {
  points: number;
  endsAt: number;
}

/** The limit's running window, or a new one. */
async function windowOf(
  db: Sql,
  { key, duration }: Pick<Limit, "key" | "duration">,
  now: number,
): Promise<Attempt> {
  // A window that ends far in the future was opened while the clock was set too late, so it is ignored.
  const [running] = await db.all<Attempt>(sql`SELECT * FROM attempts
    WHERE key = ${key} AND expires_at > ${new Date(now)} AND expires_at <= ${new Date(now + 2 * duration)}`);
  return running ?? { key, count: 0, expires_at: new Date(now + duration) };
}

/** A limit's window once these points have been counted in it. */
interface Reservation {
  window: Attempt;
  points: number;
}

async function planReservations<Each extends Limit>(
  db: Sql,
  needs: Map<Each, number>,
  now: number,
): Promise<Reservation[] | Exceeded<Each>> {
  const reservations: Reservation[] = [];
  for (const [limit, needed] of needs) {
    const window = await windowOf(db, limit, now);
    const points = Math.min(needed + (limit.ahead ?? 0), limit.points - window.count);
    if (points < needed) return { limit, wait: +window.expires_at - now };
    reservations.push({ window: { ...window, count: window.count + points }, points });
  }
  return reservations;
}

export function createLimiter(db: Database, clock: Clock): Limiter {
  const quotas = new LRUCache<string, LocalQuota>({
    max: 100_000,
    memoMethod: () => ({ points: 0, endsAt: 0 }),
  });
  const locks = new LRUCache<string, Mutex>({ max: 50_000, memoMethod: () => new Mutex() });

  async function reserve<Each extends Limit>(
    needs: Map<Each, number>,
    now: number,
  ): Promise<Reservation[] | Exceeded<Each>> {
    // Asked outside a transaction first, so that a flood of refused requests delays no writer.
    const trial = await planReservations(db.sql, needs, now);
    if (!Array.isArray(trial)) return trial;
    return db.write(async (tx) => {
      const reservations = await planReservations(tx.sql, needs, now);
      const windows = Array.isArray(reservations) ? reservations.map(({ window }) => window) : [];
      await tx.sql.insert(
        "attempts",
        windows,
        "ON CONFLICT (key) DO UPDATE SET count = excluded.count, expires_at = excluded.expires_at",
      );
      return reservations;
    });
  }

  async function take<Each extends Limit>(limits: Each[], cost: number): Promise<Exceeded<Each> | undefined> {
    const now = +clock.now();
    const local = new Map(limits.map(({ key }) => [key, quotas.memo(key)]));
    const needs = new Map<Each, number>();
    for (const limit of limits) {
      const quota = local.get(limit.key) as LocalQuota;
      if (quota.endsAt <= now) quota.points = 0;
      if (quota.points < cost) needs.set(limit, cost - quota.points);
    }

    const reservations = needs.size > 0 ? await reserve(needs, now) : [];
    if (!Array.isArray(reservations)) return reservations;
    for (const { window, points } of reservations) {
      const quota = local.get(window.key) as LocalQuota;
      quota.points += points;
      quota.endsAt = +window.expires_at;
    }
    for (const quota of local.values()) quota.points -= cost;
    return undefined;
  }

  return {
    // One use at a time under a key. Otherwise every request in a burst would take its own `ahead` points.
    take: (limits, cost = 1) => locks.memo(limits[0]?.key ?? "").runExclusive(() => take(limits, cost)),
    async giveBack(limits) {
      const where = { key: { in: limits.map(({ key }) => key) }, count: { gt: 0 } };
      await db.write((tx) => tx.attempt.updateMany({ where, data: { count: { decrement: 1 } } }));
    },
    used: async (limit) => (await windowOf(db.sql, limit, +clock.now())).count,
  };
}
