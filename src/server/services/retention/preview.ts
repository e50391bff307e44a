import { DAY } from "@/core/time";
import { assertAdminMayRead } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { narrowByTime } from "@/server/services/reports/sql/feed-plan";
import { tallyByAgent, totalOf, type Tally } from "@/server/services/storage/tally";
import { expiredAfter } from "./sweep";

/** What the next sweep would delete if reports were kept this long. */
export async function previewRetention(ctx: Context, days: number): Promise<Tally> {
  assertAdminMayRead(ctx.actor);
  if (days === 0) return { reports: 0, bytes: 0 };
  const now = ctx.clock.now();
  const { below } = await narrowByTime(ctx.db.sql, { until: new Date(+now - days * DAY) });
  return totalOf(await tallyByAgent(ctx.db, expiredAfter(days, now), below));
}
