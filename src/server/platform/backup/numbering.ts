import { SECOND } from "@/core/time";
import { sql, type Sql } from "@/server/platform/db/sql";

const LEAST_GAP = 10_000_000;
const MOST_GAP = 100_000_000;
/** The gap grows with a backup's age, so that a second restore of it starts beyond the first one's numbers. */
const GAP_PER_SECOND = 10;
const LARGEST_NUMBER = 2 ** 31 - 1;

/**
 * Readers may have cursors from after a backup was made, and would miss new rows that were given those numbers again.
 * Resolves to a function from the last number that a table gave out in the backup, to the one to go on from.
 */
export async function numberAfterRestore(restored: Sql): Promise<(last: number) => number> {
  const [newest] = await restored.all<{ at: Date }>(sql`SELECT at FROM audit_log ORDER BY id DESC LIMIT 1`);
  const age = Math.max(0, Date.now() - +(newest?.at ?? Date.now())) / SECOND;
  // The remainder wraps round after a hundred days, where a ceiling would give every restore the same gap.
  const gap = LEAST_GAP + (Math.round(age * GAP_PER_SECOND) % (MOST_GAP - LEAST_GAP));
  return (last) => last + Math.min(gap, Math.floor((LARGEST_NUMBER - last) / 4));
}
