import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";
import type { Allowance, Limiter } from "@/server/platform/limiter";
import { sql, type Sql } from "@/server/platform/db/sql";

/** An instance draws this much of an allowance ahead of need, so that few uses wait for the database. */
const SHARE_AHEAD = 0.01;

/** What this instance knows of a key's window. */
interface LocalQuota {
  turn: Mutex;
  endsAt: number;
  /** Drawn and not yet used. */
  held: number;
  /** The most that can be left to draw. */
  undrawn: number;
}

interface Draw {
  drawn: number;
  last_draw: number;
  ends_at: Date;
}

/** Instances draw on one count, so together they never pass the limit. */
export function sharedLimiter(db: Sql, { name, points: allowed, duration }: Allowance): Limiter {
  const quotas = new LRUCache<string, LocalQuota>({
    max: 50_000,
    memoMethod: () => ({ turn: new Mutex(), endsAt: 0, held: 0, undrawn: allowed }),
  });
  let tidiedAt = Date.now();

  /** Draws nothing unless it can draw all that is needed. */
  async function draw(key: string, needed: number, now: Date): Promise<Draw> {
    if (+now - tidiedAt > duration) {
      tidiedAt = +now;
      await db.run(sql`DELETE FROM rate_windows WHERE ends_at <= ${now}`);
    }
    const wanted = Math.min(allowed, needed + Math.floor(allowed * SHARE_AHEAD));
    const rows = await db.all<Draw>(sql`
      INSERT INTO rate_windows AS known (key, drawn, last_draw, ends_at)
      VALUES (${`${name} ${key}`}, ${wanted}, ${wanted}, ${new Date(+now + duration)})
      ON CONFLICT (key) DO UPDATE SET (drawn, last_draw, ends_at) = (
        SELECT before + amount, amount, ends_at
        FROM (
          SELECT known.drawn, known.ends_at WHERE known.ends_at > ${now}
          UNION ALL SELECT 0, excluded.ends_at WHERE known.ends_at <= ${now}
        ) AS running (before, ends_at),
        LATERAL (
          SELECT CASE WHEN before + ${needed} > ${allowed} THEN 0 ELSE least(${wanted}, ${allowed} - before) END
        ) AS granted (amount)
      )
      RETURNING drawn, last_draw, ends_at`);
    return rows[0] as Draw;
  }

  async function takeFrom(quota: LocalQuota, key: string, points: number): Promise<number> {
    const now = new Date();
    if (quota.endsAt <= +now) Object.assign(quota, { endsAt: +now + duration, held: 0, undrawn: allowed });

    const needed = points - quota.held;
    if (needed > 0 && needed <= quota.undrawn) {
      const { drawn, last_draw, ends_at } = await draw(key, needed, now);
      Object.assign(quota, { endsAt: +ends_at, held: quota.held + last_draw, undrawn: allowed - drawn });
    }
    if (points > quota.held) return quota.endsAt - +now;
    quota.held -= points;
    return 0;
  }

  return {
    take(key, points) {
      const quota = quotas.memo(key);
      return quota.turn.runExclusive(() => takeFrom(quota, key, points));
    },
    async giveBack(key, points) {
      quotas.memo(key).held += points;
    },
  };
}
