import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findVisibleSeries } from "@/server/services/series/find";
import { type Moment, presentMoment, readMoment } from "./span";

/** Marks one series or everything as read, up to the `as_of` of the catch-up that the person saw and no further. */
export async function markRead(
  ctx: Context,
  { as_of, series_id }: { as_of: string; series_id?: string },
): Promise<Done> {
  const user_id = asPerson(ctx.actor).userId;
  assertMayChange(ctx.actor);
  const shown = readMoment("as_of", as_of);
  const now = await presentMoment(ctx);

  /** An old tab unreads nothing, and no mark lies in the future, where it would hide what is yet to come. */
  const advance = (seq = 0, at: Date | null = null): Moment => ({
    seq: Math.max(seq, Math.min(shown.seq, now.seq)),
    at: new Date(Math.min(Math.max(+(at ?? 0), +shown.at), +now.at)),
  });

  await ctx.db.write(async (tx) => {
    if (series_id === undefined) {
      const user = await tx.user.findUniqueOrThrow({ where: { id: user_id } });
      const { seq, at } = advance(user.caught_up_seq, user.caught_up_at);
      await tx.user.update({ where: { id: user_id }, data: { caught_up_seq: seq, caught_up_at: at } });
      return;
    }
    await findVisibleSeries(ctx, series_id);
    const where = { user_id_series_id: { user_id, series_id } };
    const visit = await tx.seriesVisit.findUnique({ where });
    const { seq: seen_seq, at: seen_at } = advance(visit?.seen_seq, visit?.seen_at);
    await tx.seriesVisit.upsert({
      where,
      create: { user_id, series_id, seen_seq, seen_at },
      update: { seen_seq, seen_at },
    });
  });
  return DONE;
}
