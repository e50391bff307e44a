import { quote, Refusal } from "@/core/refusal";
import { isVisible } from "@/server/access/access";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";

export async function findVisibleSeries(ctx: Context, id: string): Promise<Series> {
  const [series, visible] = await Promise.all([
    ctx.db.series.findUnique({ where: { id } }),
    ctx.access.visibleAgentsOf(ctx.actor),
  ]);
  if (series && isVisible(visible, series.agent_name)) return series;
  throw new Refusal("NOT_FOUND", `There is no series ${quote(id)}. List series to find an id.`);
}

export async function findManagedSeries(ctx: Context, id: string): Promise<Series> {
  const series = await findVisibleSeries(ctx, id);
  await findManagedAgent(ctx, series.agent_name);
  return series;
}
