import { SERIES_PER_AGENT } from "@/core/series/warnings";
import type { Context } from "@/server/services/context";

/**
 * A series outlives its reports, so an agent that once put dates in its subjects would stay at its limit for ever.
 * Such an agent loses the series that have no reports left, expect nothing, and that no person has set up.
 */
export async function pruneIdleSeries({ db }: Context): Promise<void> {
  const full = await db.series.groupBy({
    by: "agent_name",
    having: { agent_name: { _count: { gte: SERIES_PER_AGENT } } },
  });
  const idle = {
    latest_seq: null,
    due_at: null,
    schedule: null,
    rules: null,
    settings: null,
    my_numbers: { none: {} },
    items: { none: { closed_at: null } },
  };
  for (const { agent_name } of full)
    await db.write((tx) => tx.series.deleteMany({ where: { agent_name, ...idle } }));
}
