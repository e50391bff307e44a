import { assertAdminMayRead } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { tallyByAgent, totalOf, type Tally } from "@/server/services/storage/tally";
import { expiredAfter } from "./sweep";

/** What the next sweep would delete if reports were kept this long. */
export async function previewRetention(ctx: Context, days: number): Promise<Tally> {
  assertAdminMayRead(ctx.actor);
  if (days === 0) return { reports: 0, bytes: 0 };
  return totalOf(await tallyByAgent(ctx.db, expiredAfter(days, ctx.clock.now())));
}
