import type { AgentActor } from "@/server/access/actor";
import type { Context } from "@/server/services/context";
import { seriesIdOf } from "@/server/services/series/id";
import { monitorOf } from "@/server/services/series/monitor";
import { selectSeries } from "@/server/services/series/sql/tracking";
import { runTask } from "@/server/services/workload/run";
import type { PreparedReport } from "./prepare";

/** Fewer rows than this are checked sooner than their series could be looked up. */
const MANY_ROWS = 200;

/** Applies limits to the rows of long tables before the commit, which every other writer waits for. */
export async function judgeAhead(ctx: Context, agent: AgentActor, reports: PreparedReport[]): Promise<void> {
  const long = reports.filter(({ tables }) => tables.some(({ rows }) => rows >= MANY_ROWS));
  if (long.length === 0) return;
  const ids = long.map((report) => seriesIdOf(agent, report));
  const stored = await selectSeries(ctx.db.sql, ids);

  for (const [at, report] of long.entries()) {
    const row = stored.find(({ id }) => id === ids[at]);
    if (!row?.rules) continue;
    const { series } = monitorOf(row);
    const rules = series.rules.filter((rule) => rule.row !== undefined);
    if (rules.length === 0) continue;
    const { tables, texts } = report;
    const input = { rules, series, report: { tables, texts, metrics: [] } };
    const bytes = report.size_bytes * rules.length;
    report.verdicts = await runTask(ctx, { pool: "filing", bytes }, "verdictsAhead", input);
  }
}
