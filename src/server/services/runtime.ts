import { createAccess } from "@/server/access/access";
import { createAuth, type Auth } from "@/server/auth/auth";
import { systemClock, type Clock } from "@/server/platform/clock";
import { closePlatform, openPlatform } from "@/server/platform/platform";
import type { Settings } from "@/server/platform/settings";
import type { CommitContext } from "./commit-context";
import { createFilingQueue, type FilingQueue } from "./filing/queue";
import { createReplyWaiters, type ReplyWaiters } from "./replies/waiters";
import { createAdmission, type Admission } from "./workload/admission";

/** Everything that exists once in a process. */
export interface Runtime extends CommitContext {
  auth: Auth;
  filing: FilingQueue;
  admission: Admission;
  waiters: ReplyWaiters;
}

export async function openRuntime(settings: Settings, clock: Clock = systemClock): Promise<Runtime> {
  const platform = await openPlatform(settings, clock);
  const ctx = { ...platform, access: createAccess(platform) };
  return {
    ...ctx,
    auth: createAuth(platform, ctx.access),
    filing: createFilingQueue(ctx),
    admission: createAdmission(),
    waiters: createReplyWaiters(platform.events),
  };
}

export async function closeRuntime(runtime: Runtime): Promise<void> {
  await runtime.filing.drained();
  await closePlatform(runtime);
}
