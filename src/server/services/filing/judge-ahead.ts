import type { AgentActor } from "@/server/access/actor";
import { judgeRows } from "@/server/services/attention/judge-rows";
import type { Context } from "@/server/services/context";
import { seriesIdOf } from "@/server/services/series/id";
import { monitorOf } from "@/server/services/series/monitor";
import { selectSeries } from "@/server/services/series/sql/tracking";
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
    if (row?.rules) report.verdicts = await judgeRows(ctx, monitorOf(row).series, report, { isNew: true });
  }
}
