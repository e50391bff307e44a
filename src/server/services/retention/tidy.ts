import { removeOldCopies } from "@/server/platform/backup/upgrade-copies";
import type { Platform } from "@/server/platform/platform";
import { compactSearch } from "@/server/services/search/compact";
import { inSteps } from "@/server/services/workload/in-steps";

/** Gives back the space of deleted reports, in steps short enough for filing to go on between them. */
export async function tidyStore(platform: Platform, signal?: AbortSignal): Promise<void> {
  removeOldCopies(platform.settings.dataDir, platform.clock.now());
  await compactSearch(platform, signal);
  await inSteps(platform.db.reclaimSpace, signal);
}
