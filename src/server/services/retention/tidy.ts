import { setImmediate as nextTurn } from "node:timers/promises";
import type { Platform } from "@/server/platform/platform";
import { removeOldCopies } from "@/server/platform/sql/sqlite/upgrade-copies";

/** Gives back the space of deleted reports, in steps short enough for filing to go on between them. */
export async function tidyStore({ db, settings, clock }: Platform, signal?: AbortSignal): Promise<void> {
  removeOldCopies(settings.dataDir, clock.now());
  while (!signal?.aborted && (await db.reclaimSpace())) await nextTurn();
}
