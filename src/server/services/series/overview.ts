import { z } from "zod";
import { manages } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { nameCursor } from "@/server/services/cursor";
import { describeSeries, seriesSchema, viewerOf } from "./describe";
import { selectOverviewAgents, selectOverviewSeries } from "./sql/lists";

const AGENTS_A_PAGE = 24;
const CARDS_AN_AGENT = 6;
const SUBJECTS_A_CARD = 5;
const SPARKS_A_CARD = 6;

const cardSchema = z.object({
  report_type: z.string(),
  series: z.array(seriesSchema).describe("The first few subjects, the troubled ones first."),
  series_count: z.number(),
  troubled_count: z.number(),
});

const groupSchema = z.object({
  name: z.string(),
  can_manage: z.boolean(),
  cards: z
    .array(cardSchema)
    .describe("One for each of its first few types. A troubled one is never left out for a sound one."),
  type_count: z.number(),
});
type OverviewAgent = z.infer<typeof groupSchema>;

export const overviewSchema = z.object({ agents: z.array(groupSchema), next_cursor: z.string().nullable() });
export type Overview = z.infer<typeof overviewSchema>;

/** A page of agents by name, each with the latest of its series. It reads no more as reports pile up. */
export async function getOverview(
  ctx: Context,
  { archived, search, cursor }: { archived: boolean; search?: string; cursor?: string },
): Promise<Overview> {
  const visible = await ctx.access.visibleAgentsOf(ctx.actor);
  const scope = { viewer: viewerOf(ctx), archived };
  const wanted = {
    agents: visible && [...visible],
    search: search?.trim().toLowerCase(),
    after: nameCursor.read(cursor)?.[0],
  };
  const found =
    visible?.size === 0
      ? []
      : await selectOverviewAgents(ctx.db.sql, { ...scope, ...wanted, limit: AGENTS_A_PAGE + 1 });
  if (found.length === 0) return { agents: [], next_cursor: null };

  const groups = new Map<string, OverviewAgent>();
  for (const agent of found.slice(0, AGENTS_A_PAGE)) {
    groups.set(agent.name, {
      name: agent.name,
      can_manage: manages(ctx.actor, agent),
      cards: [],
      type_count: 0,
    });
  }
  const agents = [...groups.keys()];
  const rows = await selectOverviewSeries(ctx.db.sql, {
    ...scope,
    agents,
    types: CARDS_AN_AGENT,
    subjects: SUBJECTS_A_CARD,
  });
  const described = new Map(
    (await describeSeries(ctx, rows, SPARKS_A_CARD)).map((series) => [series.id, series]),
  );

  for (const { id, agent_name, report_type, series_count, troubled_count, type_count } of rows) {
    const [group, series] = [groups.get(agent_name), described.get(id)];
    if (!group || !series) continue;
    group.type_count = type_count;
    const card = group.cards.at(-1);
    if (card?.report_type === report_type) card.series.push(series);
    else group.cards.push({ report_type, series: [series], series_count, troubled_count });
  }
  const last = found.length > AGENTS_A_PAGE ? agents.at(-1) : undefined;
  return {
    agents: [...groups.values()],
    next_cursor: last ? nameCursor.write(last) : null,
  };
}
