import { visibleAgents } from "@/server/access/policy";
import type { Context } from "@/server/services/context";

const MOST_TYPES = 1000;

/** The types that the caller could filter by. */
export async function listReportTypes(ctx: Context, agentName?: string): Promise<{ report_types: string[] }> {
  const groups = await ctx.db.series.groupBy({
    by: "report_type",
    where: { agent_name: agentName, agent: visibleAgents(ctx.actor), latest_seq: { not: null } },
    orderBy: { report_type: "asc" },
    take: MOST_TYPES,
  });
  return { report_types: groups.map((group) => group.report_type) };
}
