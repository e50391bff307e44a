import { LRUCache } from "lru-cache";
import type { Changes } from "@/core/changes/changes";
import { HOUR } from "@/core/time";
import { jsonSize } from "@/core/view/json-size";
import { sql } from "@/server/platform/db/sql";
import { sha256 } from "@/server/platform/random";
import { TooCostly } from "@/server/platform/workers";
import type { Context } from "@/server/services/context";
import { runTask } from "@/server/services/workload/run";
import { loadComparison, type ComparisonPlan } from "./load-comparison";

interface Entry {
  /** A hash of all else that went into it: the reports around the two, the row keys and the settings. */
  basis: string;
  /** It is kept from the start, so that those who ask meanwhile share the work. */
  changes: Promise<Changes>;
}

/** Comparing takes several times as long as laying out as many bytes. */
const COST_A_BYTE = 4;
const ENTRY_BYTES = 1024;
/** The machine may only have been busy, so a comparison that was stopped is tried again after this long. */
const RETRY_AFTER = HOUR;

// A report never changes and its id is never reused. Access is checked before every read.
const cache = new LRUCache<string, Entry>({ maxSize: 32 * 1024 * 1024 });

type KeyOf = (after: { id: string }, before: { id: string }) => string;

/** Keys change whenever an owner changes a unit or a row key, on any instance. That is rare, so one number serves all series. */
export async function comparisonKeys({ db }: Context): Promise<KeyOf> {
  const [last] = await db.sql.all<{ id: number }>(
    sql`SELECT id FROM audit_log WHERE action = 'series.settings' ORDER BY id DESC LIMIT 1`,
  );
  return (after, before) => [after.id, before.id, last?.id].join(" ");
}

/** The last comparison of two reports, whatever has since come or gone around them. It costs no query. */
export const lastComparison = (key: string): Promise<Changes> | undefined => cache.get(key)?.changes;

/** Compares as planned, unless that has been done. `cost` is in bytes, and decides on which thread. */
export async function compare(
  ctx: Context,
  key: string,
  plan: ComparisonPlan,
  cost = plan.bytes * COST_A_BYTE,
): Promise<Changes> {
  const { earlier, between, steps, keys, settings } = plan;
  const around = [earlier, between].map((reports) => reports.map(({ id }) => id));
  const basis = sha256(JSON.stringify([around, steps, [...keys], settings]));
  const known = (): Promise<Changes> | undefined => {
    const entry = cache.get(key);
    return entry?.basis === basis ? entry.changes : undefined;
  };

  function start(input: Awaited<ReturnType<typeof loadComparison>>): Promise<Changes> {
    const changes = runTask(ctx, { pool: "reading", bytes: cost }, "compareStored", input);
    cache.set(key, { basis, changes }, { size: ENTRY_BYTES });
    changes.then(
      (found) => cache.set(key, { basis, changes }, { size: ENTRY_BYTES + 2 * jsonSize(found, Infinity) }),
      (error) =>
        error instanceof TooCostly
          ? cache.set(key, { basis, changes }, { size: ENTRY_BYTES, ttl: RETRY_AFTER })
          : cache.delete(key),
    );
    return changes;
  }

  // Loading is not shared, because it may wait for its own caller's other large requests.
  return known() ?? loadComparison(ctx, plan).then((input) => known() ?? start(input));
}
