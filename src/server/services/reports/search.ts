import { setImmediate as nextTurn } from "node:timers/promises";
import { badRequest } from "@/core/refusal";
import type { Summary } from "@/core/report/schemas";
import { readQuery } from "@/core/search/query";
import { QUESTION_TEXT } from "@/server/platform/db/question-text";
import { sql } from "@/server/platform/db/sql";
import type { Context } from "@/server/services/context";
import { runTask } from "@/server/services/workload/run";
import { selectFeed, type SummaryRow } from "./sql/feed";
import type { FeedQuery } from "./sql/feed-query";
import { summaryOf } from "./summary";

/** A search for words reads this much of its hits' payloads for their passages; later hits come without one. */
const PASSAGE_BYTES = 16 * 1024 * 1024;
/** A search for a phrase must read each report that has its words. Past either limit, its page ends early. */
const PHRASE_BYTES = 64 * 1024 * 1024;
const PHRASE_REPORTS = 5000;
const PHRASE_BATCH = 250;
/** Other requests are served each time this much has been read. */
const YIELD_BYTES = 4096;

interface Search {
  search: string;
  timezone?: string;
  limit: number;
}

export interface Listing {
  reports: Summary[];
  /** The last report that was looked at, from which the next page goes on. */
  last: SummaryRow | undefined;
  hasMore: boolean;
}

/** One page of a search, each report with its passage. */
export async function searchReports(
  ctx: Context,
  query: FeedQuery,
  { limit, ...search }: Search,
): Promise<Listing> {
  const hasPhrase = readQuery(search.search).phrases.length > 0;
  const reports: Summary[] = [];
  let last: SummaryRow | undefined;
  let [count, bytes] = [0, 0];

  for await (const row of candidates(ctx, query)) {
    if (reports.length === limit || (hasPhrase && (count++ >= PHRASE_REPORTS || bytes >= PHRASE_BYTES))) {
      // An empty first page would read as "no report matches".
      if (reports.length === 0 && query.above === undefined && query.below === undefined) {
        throw badRequest(
          "Too many reports have these words to check them all for the phrase. Add a rarer word, or choose an agent, a type or a time.",
        );
      }
      return { reports, last, hasMore: true };
    }
    const hit = hasPhrase || bytes < PASSAGE_BYTES ? await readHit(ctx, row, search) : null;
    if (hit || !hasPhrase) reports.push({ ...summaryOf(row), passage: hit?.passage ?? null });
    if ((bytes % YIELD_BYTES) + row.size_bytes >= YIELD_BYTES) await nextTurn();
    bytes += row.size_bytes;
    last = row;
  }
  return { reports, last, hasMore: false };
}

/** The reports that have the search's words, in order, fetched a batch at a time. */
async function* candidates(ctx: Context, query: FeedQuery): AsyncGenerator<SummaryRow> {
  const rows = await selectFeed(ctx.db.sql, query);
  yield* rows;
  const seq = rows.at(-1)?.seq;
  if (rows.length < query.limit) return;
  yield* candidates(ctx, {
    ...query,
    limit: PHRASE_BATCH,
    ...(query.oldestFirst ? { above: seq } : { below: seq }),
  });
}

async function readHit(
  ctx: Context,
  { seq, title, subject, size_bytes }: SummaryRow,
  search: Omit<Search, "limit">,
): Promise<Pick<Summary, "passage"> | null> {
  await ctx.reserveMemory?.(size_bytes);
  const [texts] = await ctx.db.sql.all<{ payload: string; question_text: string | null }>(
    sql`SELECT payload, ${QUESTION_TEXT} FROM agent_reports WHERE seq = ${seq}`,
  );
  if (!texts) return null;
  return runTask(ctx, { pool: "reading", bytes: size_bytes }, "readHit", {
    title,
    subject,
    ...texts,
    ...search,
  });
}
