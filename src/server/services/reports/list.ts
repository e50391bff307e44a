import { badRequest } from "@/core/refusal";
import { readAgentsFilter, readTimeFilter, readTypeFilter } from "@/core/report/filters";
import type { Summary } from "@/core/report/schemas";
import type { Status } from "@/core/report/vocabulary";
import { queryTerms } from "@/core/search/terms";
import { isVisible } from "@/server/access/access";
import type { Context } from "@/server/services/context";
import { seqCursor } from "@/server/services/cursor";
import { withSettings } from "@/server/services/series-settings/load";
import { viewerOf } from "@/server/services/series/describe";
import { searchReports, type Listing } from "./search";
import { selectFeed } from "./sql/feed";
import type { FeedQuery } from "./sql/feed-query";
import { summaryOf } from "./summary";

export interface ReportFilters {
  agent_name?: string | string[];
  report_type?: string;
  subject?: string;
  status?: Status;
  pinned?: boolean;
  unread?: boolean;
  search?: string;
  timezone?: string;
  since?: string;
  until?: string;
  limit: number;
  cursor?: string;
  after?: string;
}

export interface ReportPage {
  reports: Summary[];
  next_cursor: string | null;
}

export async function listReports(ctx: Context, filters: ReportFilters): Promise<ReportPage> {
  const { reports, last, hasMore } = await listingOf(ctx, filters);
  const cursor = last && summaryOf(last).cursor;
  const { after } = filters;
  return {
    reports: await withSettings(ctx, reports),
    next_cursor: after !== undefined ? (cursor ?? after) : hasMore ? (cursor ?? null) : null,
  };
}

async function listingOf(ctx: Context, filters: ReportFilters): Promise<Listing> {
  const { limit, search, timezone } = filters;
  const query = await feedQueryOf(ctx, filters);
  if (search && query.terms) return searchReports(ctx, query, { search, timezone, limit });

  const found = await selectFeed(ctx.db.sql, query);
  const rows = found.slice(0, limit);
  return { reports: rows.map(summaryOf), last: rows.at(-1), hasMore: found.length > limit };
}

export async function feedQueryOf(ctx: Context, filters: ReportFilters): Promise<FeedQuery> {
  const { agent_name, report_type, subject, status, search, since, until, cursor, after } = filters;
  if (cursor !== undefined && after !== undefined) {
    throw badRequest(
      "cursor and after cannot be used together. To go on from an `after` page, pass its next_cursor as after.",
    );
  }
  const { userId } = viewerOf(ctx);
  if (filters.unread && userId === null)
    throw badRequest("unread is for people. To get what is new to an agent, pass after.");

  const visible = await ctx.access.visibleAgentsOf(ctx.actor);
  const named = readAgentsFilter(agent_name);
  return {
    agents: named.length > 0 ? named.filter((name) => isVisible(visible, name)) : visible && [...visible],
    type: readTypeFilter(report_type),
    subject,
    status,
    pinned: filters.pinned,
    unreadBy: (filters.unread && userId) || undefined,
    since: readTimeFilter("since", since),
    until: readTimeFilter("until", until),
    terms: search?.trim() ? queryTerms(search) : undefined,
    above: seqCursor.read(after, "after")?.[0],
    below: seqCursor.read(cursor)?.[0],
    oldestFirst: after !== undefined,
    // One more than asked for tells whether another page follows.
    limit: filters.limit + 1,
  };
}
