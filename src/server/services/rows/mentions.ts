import { z } from "zod";
import { readTypeFilter } from "@/core/report/filters";
import { summarySchema, type Summary } from "@/core/report/schemas";
import { queryTerms } from "@/core/search/terms";
import type { Context } from "@/server/services/context";
import { listReports } from "@/server/services/reports/list";
import { selectFeed } from "@/server/services/reports/sql/feed";
import { findVisibleSeries } from "@/server/services/series/find";

const MOST_AGENTS = 5;
/** A shorter name, such as "7" or "db", begins too many unrelated words. */
const SHORTEST_NAME = 3;

export const mentionsSchema = z.object({
  search: z.string().describe("The search of all reports that finds the name."),
  reports: z.array(summarySchema).describe("The newest report of each of up to five other agents."),
});

/** Where else a row's name comes up, among the reports that the caller may read. */
export async function findMentions(
  ctx: Context,
  id: string,
  row: string,
): Promise<z.infer<typeof mentionsSchema>> {
  const series = await findVisibleSeries(ctx, id);
  const name = row.replace(/ \(\d+\)$/, "").trim();
  const search = name
    .split(" / ")
    .map((part) => `"${part.replaceAll('"', " ")}"`)
    .join(" ");
  const terms = name.length < SHORTEST_NAME ? [] : queryTerms(search);
  const visible =
    (await ctx.access.visibleAgentsOf(ctx.actor)) ??
    (await ctx.db.agent.findMany({ select: { name: true } })).map((agent) => agent.name);

  let agents = [...visible].filter((agent) => agent !== series.agent_name);
  const found: Summary[] = [];
  while (terms.length > 0 && agents.length > 0 && found.length < MOST_AGENTS) {
    const [newest] = await selectFeed(ctx.db.sql, {
      agents,
      terms,
      type: readTypeFilter(undefined),
      oldestFirst: false,
      limit: 1,
    });
    if (!newest) break;
    const { reports } = await listReports(ctx, { agent_name: newest.agent_name, search, limit: 1 });
    found.push(...reports);
    agents = agents.filter((agent) => agent !== newest.agent_name);
  }
  return { search, reports: found };
}
