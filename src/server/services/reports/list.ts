import { setImmediate as nextTurn } from "node:timers/promises";
import { badRequest } from "@/core/refusal";
import { readTimeFilter, readTypeFilter } from "@/core/report/filters";
import type { Summary } from "@/core/report/schemas";
import type { Status } from "@/core/report/vocabulary";
import { queryTerms } from "@/core/search/terms";
import { isVisible } from "@/server/access/access";
import { seqCursor } from "@/server/services/cursor";
import { selectFeed, selectPayload, type SummaryRow } from "./sql/feed";
import type { Context } from "@/server/services/context";
import { runTask } from "@/server/services/workload/run";
import type { FeedQuery } from "./sql/feed-query";
import { summaryOf } from "./summary";

/** A search reads this much of its hits' payloads for their passages; later hits come without one. */
const PASSAGE_BYTES = 16 * 1024 * 1024;
/** Other requests are served after each hit of this size. */
const YIELD_BYTES = 4096;

export interface ReportFilters {
  agent_name?: string;
  report_type?: string;
  subject?: string;
  status?: Status;
  search?: string;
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
  const { limit, after, search } = filters;
  const query = await feedQueryOf(ctx, filters);
  const matchesNothing = query.agents?.length === 0 || query.terms?.length === 0;
  const found = matchesNothing ? [] : await selectFeed(ctx.db.sql, query);

  const rows = found.slice(0, limit);
  const reports = search && query.terms ? await withPassages(ctx, rows, search) : rows.map(summaryOf);
  const last = reports.at(-1)?.cursor;
  return {
    reports,
    next_cursor: after !== undefined ? (last ?? after) : found.length > limit ? (last ?? null) : null,
  };
}

async function feedQueryOf(ctx: Context, filters: ReportFilters): Promise<FeedQuery> {
  const { agent_name, report_type, subject, status, search, since, until, cursor, after } = filters;
  if (cursor !== undefined && after !== undefined) {
    throw badRequest(
      "cursor and after cannot be used together. To go on from an `after` page, pass its next_cursor as after.",
    );
  }
  const visible = await ctx.access.visibleAgentsOf(ctx.actor);
  return {
    agents: agent_name ? [agent_name].filter((name) => isVisible(visible, name)) : visible && [...visible],
    type: readTypeFilter(report_type),
    subject,
    status,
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

async function withPassages(ctx: Context, rows: SummaryRow[], search: string): Promise<Summary[]> {
  const summaries: Summary[] = [];
  let bytesRead = 0;
  for (const row of rows) {
    const isRead = bytesRead < PASSAGE_BYTES;
    if (isRead) await ctx.reserveMemory?.(row.size_bytes);
    const payload = isRead ? await selectPayload(ctx.db.sql, row.seq) : undefined;
    bytesRead += row.size_bytes;
    const size = { pool: "reading", bytes: row.size_bytes } as const;
    const passage = payload ? await runTask(ctx, size, "findPassageInText", { payload, search }) : null;
    summaries.push({ ...summaryOf(row), passage });
    if (payload && row.size_bytes >= YIELD_BYTES) await nextTurn();
  }
  return summaries;
}
