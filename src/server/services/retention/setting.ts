import { badRequest, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { assertAdminMayRead, assertAdminMayWrite } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { pausedUntil } from "./pause";

export interface Retention {
  days: number;
  /** How long numbers are kept: 0 for ever, null only as long as their reports. */
  numbers_days: number | null;
  set_by_environment: boolean;
  last_sweep_at: string | null;
  /** Why nothing is being deleted just now, if that is so. */
  paused: string | null;
  /** Nothing is deleted before then, whatever retention is set to. */
  paused_until: string | null;
}

export async function getRetention(ctx: Context): Promise<Retention> {
  assertAdminMayRead(ctx.actor);
  const store = await ctx.db.store.findFirstOrThrow();
  const { retention_days: days, numbers_days, last_sweep_at, sweep_held_since } = store;
  const day = (date: Date): string => date.toISOString().slice(0, 10);
  return {
    days,
    numbers_days,
    set_by_environment: ctx.settings.retentionDays !== undefined,
    last_sweep_at: last_sweep_at?.toISOString() ?? null,
    paused:
      sweep_held_since && last_sweep_at && days > 0
        ? `The server's clock read ${day(sweep_held_since)}, more than a week after the last sweep on ${day(last_sweep_at)}. ` +
          `In case the clock is wrong or this is an old backup, nothing is deleted before ${pausedUntil(sweep_held_since).toUTCString()}.`
        : null,
    paused_until: sweep_held_since && pausedUntil(sweep_held_since).toISOString(),
  };
}

/** A setting that is left out stays as it is. */
export async function setRetention(
  ctx: Context,
  days: number | undefined,
  numbers_days?: number | null,
): Promise<Done> {
  assertAdminMayWrite(ctx.actor);
  if (days === undefined && numbers_days === undefined) throw badRequest("Send days, numbers_days or both.");
  const fixed = ctx.settings.retentionDays;
  if (fixed !== undefined && days !== undefined && days !== fixed) {
    throw new Refusal(
      "CONFLICT",
      `DEBRIEF_RETENTION_DAYS sets retention to ${fixed} days. Change or remove that setting.`,
    );
  }

  await ctx.db.write(async (tx) => {
    const store = await tx.store.findFirstOrThrow();
    const settings = [
      ["retention_days", days],
      ["numbers_days", numbers_days],
    ] as const;
    for (const [name, after] of settings) {
      if (after === undefined || after === store[name]) continue;
      await tx.store.updateMany({ data: { [name]: after } });
      await audit(ctx, tx, "settings.retention", name, { before: store[name], after });
    }
  });
  return DONE;
}
