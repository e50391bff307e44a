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
import { createAdmission, type Admission } from "./workload/admission";

/** What a commit needs: the store, and who may be alerted to what it holds. */
export interface Backend extends Platform {
  access: Access;
}

/** Everything that exists once in a process. */
export interface Runtime extends Backend {
  filing: FilingQueue;
  rateLimit: RateLimit;
  admission: Admission;
}

export async function openRuntime(settings: Settings, clock: Clock = systemClock): Promise<Runtime> {
  const platform = await openPlatform(settings, clock);
  const backend = { ...platform, access: createAccess(platform) };
  return {
    ...backend,
    filing: createFilingQueue(backend),
    rateLimit: createRateLimit(platform),
    admission: createAdmission(),
  };
}

export async function closeRuntime(runtime: Runtime): Promise<void> {
  await runtime.filing.drained();
  await closePlatform(runtime);
}
