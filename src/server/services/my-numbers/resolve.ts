import { type Field, stepOf } from "@/core/fields/field";
import { findNamed, metricNamed } from "@/core/fields/metric";
import { badRequest, quote } from "@/core/refusal";
import type { Show } from "@/core/my-numbers/schemas";
import { type FieldStats, statsIn } from "@/core/trends/summary";
import type { Context } from "@/server/services/context";
import { findSeriesTable } from "@/server/services/rows/series-table";
import { findVisibleSeries } from "@/server/services/series/find";
import { findSourceSeries, firstOf, MOST_SERIES, readSource, type Source } from "./source";

/** A number may be added from an older report, so it is looked for this far back. */
const SEARCHED_REPORTS = 200;

export interface NumberRequest {
  metric: string;
  series_id?: string;
  block?: string;
  row?: string;
  report_type?: string;
  agent_name?: string;
  unit?: string | null;
  show: Show;
}

/** Finds the number that a request names, and a name for it. */
export function resolveNumber(ctx: Context, request: NumberRequest): Promise<Source & { name: string }> {
  const { series_id, report_type, agent_name, block, row } = request;
  if (series_id && !report_type && !agent_name) return resolveInSeries(ctx, series_id, request);
  if (report_type && !series_id && !block && !row) return resolveTotal(ctx, report_type, request);
  throw badRequest(
    "Give series_id for a number of one series, with block or row if it is in a table. Or give report_type for a total across series.",
  );
}

async function resolveInSeries(
  ctx: Context,
  series_id: string,
  { metric, block: asked, row, show }: NumberRequest,
): Promise<Source & { name: string }> {
  const { subject } = await findVisibleSeries(ctx, series_id);
  const table = asked || row ? await findSeriesTable(ctx, series_id, asked) : undefined;
  if (table === null) throw badRequest("This series has no table. Leave out block and row.");
  const place = { block: table ? (asked ?? table.field) : null, row: row ?? null };

  const seen: Field[] = [];
  const summaries = readSource(ctx, { ...place, field: stepOf(metric), path: metric }, { series_id });
  let searched = 0;
  for await (const { fields } of summaries) {
    if (++searched > SEARCHED_REPORTS) break;
    if (seen.length === 0) seen.push(...fields);
    if (findNamed(metric, fields).length === 0) continue;
    const { field, path, label } = metricNamed(metric, fields);
    const name = [row ?? subject, table && !row ? `${label}, total` : label].filter(Boolean).join(": ");
    return { ...place, series_id, report_type: null, agent_name: null, unit: null, field, path, show, name };
  }
  const choices = seen.slice(0, 20).map(({ label }) => quote(label));
  throw badRequest(
    `The recent reports of this series have no number ${quote(metric)}${row ? ` for ${quote(row)}` : ""}.` +
      (choices.length > 0 ? ` Use one of ${choices.join(", ")}.` : ""),
  );
}

async function resolveTotal(
  ctx: Context,
  report_type: string,
  { metric, agent_name, unit, show }: NumberRequest,
): Promise<Source & { name: string }> {
  const place = {
    series_id: null,
    report_type,
    agent_name: agent_name || null,
    block: null,
    row: null,
    show,
  };
  const series = await findSourceSeries(ctx, place);
  if (series.length > MOST_SERIES)
    throw badRequest(`A total here takes up to ${MOST_SERIES} series. Narrow it to one agent or type.`);

  const hasUnit = ({ stats }: FieldStats): boolean =>
    unit === undefined || stats.some((each) => statsIn(unit, each));
  for (const { id } of series) {
    const [newest] = await firstOf(
      readSource(ctx, { ...place, field: "", path: "" }, { series_id: id, rowsARead: 1 }),
      1,
    );
    const [found] = findNamed(metric, newest?.fields ?? []).filter(hasUnit);
    if (!found) continue;
    const { field, path, label, stats } = found;
    return {
      ...place,
      field,
      path,
      unit: unit === undefined ? (stats[0]?.unit ?? null) : unit,
      name: `${label}, total`,
    };
  }
  throw badRequest(`No latest report of type ${quote(report_type)} has a number ${quote(metric)}.`);
}
