import { METRICS_PER_SERIES } from "@/core/fields/metric";
import { packMetrics } from "@/core/fields/packed";
import { rememberMarks, settleMetrics } from "@/core/fields/settle";
import { DERIVED_VERSION } from "@/core/report/derive";
import { UNREPORTED_RUN_TYPE } from "@/core/report/vocabulary";
import type { SeriesMonitor } from "@/core/series/monitor";
import { newSeriesState } from "@/core/series/state";
import { misspellingWarning, SERIES_PER_AGENT, TOO_MANY_SERIES } from "@/core/series/warnings";
import { adoptFields } from "@/core/upgrade/adopt-fields";
import type { Transaction } from "@/server/platform/db/database";
import type { Series, SeriesPoint } from "@/server/platform/generated/sqlite/client";
import { recordChanges } from "@/server/services/attention/record";
import type { CommitContext } from "@/server/services/commit-context";
import type { Stored } from "@/server/services/filing/types";
import { inSlices, pace } from "@/server/services/workload/pace";
import { seriesIdOf } from "./id";
import { stateColumns, monitorOf } from "./monitor";
import { Placer } from "./placer";
import { countSeriesByType, insertPoints, saveSeries, selectSeries } from "./sql/tracking";
import { upgradeSeries } from "./upgrade";

interface OpenSeries {
  row: Series;
  monitor: SeriesMonitor;
  placer: Placer;
}

/** Puts each report in its series and checks it, within the commit that stores it. */
export async function trackSeries(
  ctx: CommitContext,
  tx: Transaction,
  stored: Stored[],
  now: Date,
): Promise<void> {
  const arrivals = stored.map((entry) => ({ entry, id: seriesIdOf(entry.agent, entry.report) }));
  const open = (row: Series): OpenSeries => {
    const monitor = monitorOf(row);
    return { row, monitor, placer: new Placer(tx.sql, row.id, monitor.series.state) };
  };
  const touched = new Map<string, OpenSeries>();
  await inSlices([...new Set(arrivals.map(({ id }) => id))], async (ids) => {
    const known = await selectSeries(tx.sql, ids);
    await upgradeSeries(ctx, tx, known);
    for (const row of known) touched.set(row.id, open(row));
  });

  const withoutSeries = arrivals.filter(({ id }) => !touched.has(id));
  if (withoutSeries.length > 0) {
    const mayStartSeries = await newSeriesCheck(
      tx,
      withoutSeries.map(({ entry }) => entry.agent.name),
    );
    for (const { id, entry } of withoutSeries) {
      if (touched.has(id) || !mayStartSeries(entry)) continue;
      touched.set(id, open(newSeries(id, entry, now)));
    }
  }

  const points: SeriesPoint[] = [];
  for (const { entry, id } of arrivals) {
    const series = touched.get(id);
    if (points.length > 0) await pace();
    if (series) points.push(await addReport(entry, series, +now));
  }

  const series = [...touched.values()];
  await inSlices(series, (slice) =>
    saveSeries(
      tx.sql,
      slice.map(({ row, monitor }) => Object.assign(row, stateColumns(monitor))),
    ),
  );
  await inSlices(points, (slice) => insertPoints(tx.sql, slice));
  await recordChanges(
    ctx,
    tx,
    series.map(({ monitor }) => monitor),
    now,
  );
}

/** Returns a function that says whether a report may start a series, and warns of a type that looks misspelt. */
async function newSeriesCheck(tx: Transaction, agentNames: string[]): Promise<(entry: Stored) => boolean> {
  const agents = new Map(agentNames.map((name) => [name, { types: new Set<string>(), count: 0 }]));
  for (const { agent_name, report_type, count } of await countSeriesByType(tx.sql, [...agents.keys()])) {
    const agent = agents.get(agent_name);
    if (!agent) continue;
    agent.types.add(report_type);
    agent.count += count;
  }

  return ({ agent: { name }, report: { report_type, question }, receipt }) => {
    const agent = agents.get(name);
    // A question's attention item needs a series, and has a limit of its own.
    if (!agent || (agent.count >= SERIES_PER_AGENT && !question)) {
      receipt.warnings.push(TOO_MANY_SERIES);
      return false;
    }
    const warning = agent.types.has(report_type) ? null : misspellingWarning(report_type, agent.types);
    if (warning) receipt.warnings.push(warning);
    agent.types.add(report_type);
    agent.count++;
    return true;
  };
}

function newSeries(id: string, { agent, report }: Stored, now: Date): Series {
  return {
    id,
    agent_name: agent.name,
    report_type: report.report_type,
    subject: report.subject ?? "",
    latest_seq: null,
    latest_at: null,
    latest_status: null,
    archived: false,
    // Reports of unreported runs stop coming when the agent starts to report for itself, which is no cause for alarm.
    schedule: report.report_type === UNREPORTED_RUN_TYPE ? JSON.stringify({ off: true }) : null,
    rules: null,
    settings: null,
    expected_at: null,
    due_at: null,
    clock_at: null,
    memory: JSON.stringify(newSeriesState(+now)),
    report_count: 0,
    flagged_count: 0,
    filed_seq: null,
  };
}

async function addReport(
  entry: Stored,
  { row, monitor, placer }: OpenSeries,
  now: number,
): Promise<SeriesPoint> {
  const { seq, report, receipt } = entry;
  const { title, status, schema_version, preview, texts, tables, verdicts } = report;
  const { state } = monitor.series;
  adoptFields(monitor.series, report.metrics);
  const { metrics, warnings: notationWarnings } = settleMetrics(report.metrics, state.metrics);

  monitor.correctClock(now);
  const { corrects, ...place } = await placer.place(entry, now);
  const incoming = {
    id: receipt.report_id,
    ...place,
    title,
    status,
    asks: report.question !== null,
    schema_version,
    preview,
    metrics,
    texts,
    tables,
    verdicts,
  };
  const { isCurrent, warnings } = monitor.receive(incoming, now);
  rememberMarks(state.metrics, metrics);
  receipt.warnings.push(...notationWarnings, ...warnings);
  if (corrects) receipt.replaced_report_id = corrects;

  const at = new Date(place.at);
  if (isCurrent || row.latest_seq === null)
    Object.assign(row, { latest_seq: seq, latest_at: at, latest_status: status });
  row.filed_seq = seq;
  row.report_count++;
  if (status !== "ok") row.flagged_count++;
  return {
    report_seq: seq,
    series_id: row.id,
    at,
    period: place.period,
    metrics: packMetrics(metrics.slice(0, METRICS_PER_SERIES)),
    version: DERIVED_VERSION,
    report_count: row.report_count,
    flagged_count: row.flagged_count,
    latest_seq: row.latest_seq === seq ? null : row.latest_seq,
  };
}
