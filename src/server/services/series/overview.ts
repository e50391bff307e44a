import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { arePiecesOfWork } from "@/core/feed/pieces-of-work";
import { manages } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { nameCursor } from "@/server/services/cursor";
import { describeSeries, type SeriesInfo, seriesSchema, viewerOf } from "./describe";
import {
  type Scope,
  selectCardSeries,
  selectOverviewAgents,
  selectOverviewTypes,
  type TypeRow,
} from "./sql/overview";

const AGENTS_A_PAGE = 24;
const CARDS_AN_AGENT = 6;
const SUBJECTS_A_CARD = 5;
const SPARKS_A_CARD = 6;
/** A page also ends with the agent that brings it to this many series, so that its cost is bounded. */
const SERIES_A_PAGE = { shown: 120, counted: 40_000 };

const cardSchema = z.object({
  report_type: z.string(),
  series: z
    .array(seriesSchema)
    .describe("A few subjects: the troubled ones, then the new ones, then the newest."),
  series_count: z.number(),
  troubled_count: z.number(),
  new_count: z.number().describe("How many of all its series are new to the calling person."),
  is_work: z.boolean().describe("Whether each subject is one piece of work, such as a pull request."),
});
type Card = z.infer<typeof cardSchema>;

const groupSchema = z.object({
  name: z.string(),
  can_manage: z.boolean(),
  cards: z
    .array(cardSchema)
    .describe("One for each of a few types. Troubled and new ones are left out last."),
  type_count: z.number(),
  series_count: z.number(),
  new_count: z.number().describe("How many of all its series are new to the calling person."),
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
  const found = await selectOverviewAgents(ctx.db.sql, {
    agents: visible && [...visible],
    archived,
    search: search?.trim().toLowerCase(),
    after: nameCursor.read(cursor)?.[0],
    limit: AGENTS_A_PAGE + 1,
  });

  const viewer = viewerOf(ctx);
  const agents: OverviewAgent[] = [];
  let [shown, counted] = [0, 0];
  for (const agent of found) {
    const last = agents.at(-1);
    const isFull =
      agents.length === AGENTS_A_PAGE || shown >= SERIES_A_PAGE.shown || counted >= SERIES_A_PAGE.counted;
    if (last && isFull) return { agents, next_cursor: nameCursor.write(last.name) };

    const group = await groupOf(ctx, { viewer, agent: agent.name, archived });
    agents.push({ name: agent.name, can_manage: manages(ctx.actor, agent), ...group });
    shown += group.cards.flatMap(({ series }) => series).length;
    counted += group.series_count;
    await nextTurn();
  }
  return { agents, next_cursor: null };
}

async function groupOf(ctx: Context, scope: Scope): Promise<Omit<OverviewAgent, "name" | "can_manage">> {
  const types = await selectOverviewTypes(ctx.db.sql, scope, CARDS_AN_AGENT);
  types.sort((a, b) => (a.report_type < b.report_type ? -1 : 1));
  const cards: Card[] = [];
  for (const type of types) cards.push(await cardOf(ctx, scope, type));
  const { type_count = 0, series_in_agent = 0, new_in_agent = 0 } = types[0] ?? {};
  return { cards, type_count, series_count: series_in_agent, new_count: new_in_agent };
}

async function cardOf(ctx: Context, scope: Scope, type: TypeRow): Promise<Card> {
  const { report_type, series_count, troubled_count, new_count } = type;
  const rows = await selectCardSeries(ctx.db.sql, scope, type, SUBJECTS_A_CARD);
  const series = await describeSeries(ctx, rows, SPARKS_A_CARD);
  const is_work = arePiecesOfWork(series.map((each) => ({ ...each, title: each.latest.title })));
  series.sort((a, b) => b.trouble - a.trouble || (is_work ? newestFirst : bySubject)(a, b));
  return { report_type, series, series_count, troubled_count, new_count, is_work };
}

const newestFirst = (a: SeriesInfo, b: SeriesInfo): number =>
  Number(b.latest.cursor) - Number(a.latest.cursor);
const bySubject = (a: SeriesInfo, b: SeriesInfo): number => ((a.subject ?? "") < (b.subject ?? "") ? -1 : 1);
