import { placeInSeries } from "@/core/report/period";
import type { Transaction } from "@/server/platform/database";
import type { Series, SeriesPoint } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { sha256 } from "@/server/platform/random";
import { insertPoints, saveSeries, selectSeries } from "@/server/platform/sql/series-tracking";
import type { Stored } from "@/server/services/filing/store";

/** Made from its name, so that finding a report's series is one look-up by key. */
function seriesIdOf({ agent, report }: Stored): string {
  return sha256(`${agent.uid} ${report.report_type} ${report.subject ?? ""}`).slice(0, 24);
}

function newSeries(id: string, { agent, report }: Stored): Series {
  return {
    id,
    agent_name: agent.name,
    report_type: report.report_type,
    subject: report.subject ?? "",
    latest_seq: null,
    latest_at: null,
    latest_status: null,
    archived: false,
    schedule: null,
    due_at: null,
    memory: "{}",
  };
}

/** Puts each report in its series, within the commit that stores it. */
export async function trackSeries(
  _platform: Platform,
  tx: Transaction,
  stored: Stored[],
  now: Date,
): Promise<void> {
  const arrivals = stored.map((entry) => ({ entry, id: seriesIdOf(entry) }));
  const known = await selectSeries(
    tx.sql,
    arrivals.map(({ id }) => id),
  );
  const touched = new Map(known.map((series) => [series.id, series]));

  const points = arrivals.map(({ entry, id }): SeriesPoint => {
    const { seq, report } = entry;
    const series = touched.get(id) ?? newSeries(id, entry);
    touched.set(id, series);

    const at = placeInSeries(report, now);
    if (!series.latest_at || at >= series.latest_at) {
      Object.assign(series, { latest_seq: seq, latest_at: at, latest_status: report.status });
    }
    const { period_start: start, period_end: end } = report;
    const period = start || end ? `${start ?? end}/${end ?? start}` : null;
    return { report_seq: seq, series_id: id, at, period, metrics: JSON.stringify(report.metrics) };
  });

  await saveSeries(tx.sql, [...touched.values()]);
  await insertPoints(tx.sql, points);
}
