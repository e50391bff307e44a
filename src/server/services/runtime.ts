import { createAccess, type Access } from "@/server/access/access";
import {
  closePlatform,
  openPlatform,
  systemClock,
  type Clock,
  type Platform,
} from "@/server/platform/platform";
import type { Settings } from "@/server/platform/settings";
import { createFilingQueue, type FilingQueue } from "./filing/queue";
import { createRateLimit, type RateLimit } from "./filing/rate-limit";

/** Everything that exists once in a process. */
export interface Runtime extends Platform {
  access: Access;
  filing: FilingQueue;
  rateLimit: RateLimit;
}

export async function openRuntime(settings: Settings, clock: Clock = systemClock): Promise<Runtime> {
  const platform = await openPlatform(settings, clock);
  return {
    ...platform,
    access: createAccess(platform),
    filing: createFilingQueue(platform),
    rateLimit: createRateLimit(platform),
  };
}

export async function closeRuntime(runtime: Runtime): Promise<void> {
  await runtime.filing.drained();
  await closePlatform(runtime);
}
