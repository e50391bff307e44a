import type { Platform } from "@/server/platform/platform";
import { inSteps } from "@/server/services/workload/in-steps";

export function compactSearch({ db }: Platform, signal?: AbortSignal): Promise<void> {
  return inSteps(() => db.write((tx) => tx.sql.search.compact()), signal);
}
