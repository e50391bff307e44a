import { Refusal } from "@/core/refusal";
import type { Summary } from "@/core/trends/summary";
import { visibleAgents } from "@/server/access/policy";
import type { MyNumber, Series } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { type NumbersRequest, readNumbers } from "@/server/services/numbers/read";
import { matchingSeries } from "@/server/services/numbers/totals";
import { readTableNumbers } from "@/server/services/rows/numbers";

/** A total is read again whenever one of its series files, so it takes fewer than a total that is asked for once. */
export const MOST_SERIES = 500;

/** Where a number is found. */
export type Source = Omit<MyNumber, "id" | "user_id" | "position" | "name">;

const select = {
  id: true,
  agent_name: true,
  report_type: true,
  subject: true,
  archived: true,
  latest_seq: true,
  expected_at: true,
  settings: true,
  agent: { select: { owner_id: true } },
} as const;
export type SourceSeries = Pick<Series, Exclude<keyof typeof select, "agent">> & {
  agent: { owner_id: string };
};

/** The series behind a number that the caller may read, up to one more than a total may have. */
export function findSourceSeries(
  ctx: Context,
  source: Pick<Source, "series_id" | "report_type" | "agent_name" | "show">,
): Promise<SourceSeries[]> {
  const { series_id, report_type, agent_name, show } = source;
  const across = {
    ...matchingSeries({ report_type: report_type ?? undefined, agent_name: agent_name ?? undefined }),
    // What an archived series cost this month was still spent, but its last value is no longer current.
    ...(show === "latest" && { archived: false, latest_seq: { not: null } }),
  };
  return ctx.db.series.findMany({
    where: { agent: visibleAgents(ctx.actor), ...(series_id ? { id: series_id } : across) },
    select,
    orderBy: { id: "asc" },
    take: MOST_SERIES + 1,
  });
}

/** The numbers of one of its series, newest first. */
export async function* readSource(
  ctx: Context,
  { block, row, field, path }: Pick<Source, "block" | "row" | "field" | "path">,
  request: Omit<NumbersRequest, "upTo">,
): AsyncGenerator<Summary> {
  if (block === null) return yield* readNumbers(ctx, request);
  try {
    yield* readTableNumbers(ctx, { ...request, block, ...(row ? { row } : { totalOf: { field, path } }) });
  } catch (error) {
    // Every report that had the table has expired. The number is then missing, and the others still show.
    if (!(error instanceof Refusal && error.code === "NOT_FOUND")) throw error;
  }
}

export async function firstOf<Item>(items: AsyncIterable<Item>, count: number): Promise<Item[]> {
  const taken: Item[] = [];
  for await (const item of items) if (taken.push(item) === count) break;
  return taken;
}
