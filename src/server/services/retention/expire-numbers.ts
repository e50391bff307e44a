import { DAY } from "@/core/time";
import type { Platform } from "@/server/platform/platform";
import { deleteKept } from "@/server/services/numbers/sql";
import { inSteps } from "@/server/services/workload/in-steps";

const ROWS_A_STEP = 1000;

/** Deletes the kept numbers that have outlived their own setting. */
export function expireNumbers({ db }: Platform, now: Date, signal?: AbortSignal): Promise<void> {
  const step = (): Promise<boolean> =>
    db.write(async (tx) => {
      const { numbers_days: days, retention_days } = await tx.store.findFirstOrThrow();
      // Numbers always last as long as reports do.
      if (days === 0 || retention_days === 0) return false;
      const filedBefore = new Date(+now - Math.max(days ?? 0, retention_days) * DAY);
      return (await deleteKept(tx.sql, filedBefore, ROWS_A_STEP)) === ROWS_A_STEP;
    });
  return inSteps(step, signal);
}
