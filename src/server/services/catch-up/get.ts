import type { CatchUp } from "@/core/catch-up/catch-up";
import { isVisible } from "@/server/access/access";
import type { Context } from "@/server/services/context";
import { cutPage } from "@/server/services/cursor";
import { describeCandidates } from "./entries";
import { type Items, listCatchUpItems } from "./items";
import { chooseSpan, readCursor, writeCursor, writeMoment } from "./span";
import { byPlace, surveySeries } from "./survey";

interface CatchUpQuery {
  since?: Date;
  /** The `as_of` of an earlier catch-up. */
  after?: string;
  /** Only these, of the agents that the caller may read. */
  agent_names?: string[];
  /** How many series to compare and list. */
  limit?: number;
  cursor?: string;
}

const NO_ITEMS: Items = { open: [], open_count: 0, closed: [], closed_count: 0 };

/** What happened in a span, for one reader. Its cost grows with their series, and not with their reports. It writes nothing. */
export async function getCatchUp(ctx: Context, query: CatchUpQuery = {}): Promise<CatchUp> {
  const { agent_names, limit = 50 } = query;
  const resumed = readCursor(query.cursor);
  const span = resumed?.span ?? (await chooseSpan(ctx, query));
  const head = { since: span.since.toISOString(), as_of: writeMoment(span.to) };

  const visible = await ctx.access.visibleAgentsOf(ctx.actor);
  const agents = agent_names?.filter((name) => isVisible(visible, name)) ?? (visible && [...visible]);
  if (agents?.length === 0) return { ...head, ...NO_ITEMS, series: [], series_count: 0, next_cursor: null };

  const scope = { span, agents, userId: ctx.actor.kind === "person" ? ctx.actor.userId : null };
  const items = resumed ? NO_ITEMS : await listCatchUpItems(ctx, scope, agent_names);
  const candidates = await surveySeries(ctx.db.sql, scope);
  const left = resumed ? candidates.filter((each) => byPlace(resumed.place, each) < 0) : candidates;
  const { page, next_cursor } = cutPage(left, limit, (last) => writeCursor(span, last));
  return {
    ...head,
    ...items,
    series: await describeCandidates(ctx, page),
    series_count: candidates.length,
    next_cursor,
  };
}
