import { z } from "zod";
import { badRequest } from "@/core/refusal";
import { asPerson, assertMayChange, visibleAgents } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findVisibleSeries } from "./find";

const MOST_MUTED = 500;

export const mutedSchema = z.object({
  series: z.array(
    z.object({
      id: z.string(),
      agent_name: z.string(),
      report_type: z.string(),
      subject: z.string().nullable(),
    }),
  ),
});

/** Mutes a series for the calling person alone, or unmutes it. */
export async function muteSeries(ctx: Context, id: string, muted: boolean): Promise<Done> {
  await ctx.db.write(async (tx) => {
    await findVisibleSeries(ctx, id);
    const user_id = asPerson(ctx.actor).userId;
    assertMayChange(ctx.actor);

    const others = (await listMutedSeries(ctx)).series.filter((series) => series.id !== id);
    if (muted && others.length >= MOST_MUTED)
      throw badRequest(`You have muted ${MOST_MUTED} series, which is the most. Unmute one first.`);
    await tx.seriesVisit.upsert({
      where: { user_id_series_id: { user_id, series_id: id } },
      create: { user_id, series_id: id, seen_seq: 0, muted },
      update: { muted },
    });
  });
  return DONE;
}

/** In order of agent, type and subject. */
export async function listMutedSeries(ctx: Context): Promise<z.infer<typeof mutedSchema>> {
  const visits = await ctx.db.seriesVisit.findMany({
    where: { user_id: asPerson(ctx.actor).userId, muted: true, series: { agent: visibleAgents(ctx.actor) } },
    select: { series: { select: { id: true, agent_name: true, report_type: true, subject: true } } },
    orderBy: [
      { series: { agent_name: "asc" } },
      { series: { report_type: "asc" } },
      { series: { subject: "asc" } },
    ],
  });
  return { series: visits.map(({ series }) => ({ ...series, subject: series.subject || null })) };
}
