import { z } from "zod";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { intervalSchema, reducerSchema, type TrendLine } from "@/core/trends/trend";
import type { Caller } from "@/server/api/root";
import { fitPage, fits, withoutNulls } from "@/server/mcp/fit";
import { defineTool } from "@/server/mcp/tool";
import type { SeriesInfo } from "@/server/services/series/describe";

/** Tried in turn, until all the lines fit in one result. One metric alone gets the first, and several do not. */
const POINTS_A_LINE = [120, 40, 12];
const CHOICES_SHOWN = 20;

const input = z.object({
  report_type: z.string().min(1).describe("Such as ops.health."),
  agent_name: z.string().optional().describe("If several file this type."),
  subject: z.string().optional().describe("If it has several."),
  metric: z.string().optional().describe("A label or key; with row, a column."),
  row: z.string().optional().describe("A table row's name."),
  block: z.string().optional().describe("The key of row's table."),
  since: z.string().optional().describe("A date or time."),
  by: intervalSchema.optional().describe("One point for each."),
  reduce: reducerSchema.optional().describe("With by. Default: mean."),
  timezone: z.string().optional().describe("With by. Default: UTC."),
  offset: z.int().min(0).default(0).describe("A next_offset."),
});

export const getTrend = defineTool({
  name: "get_trend",
  title: "Read a trend",
  description:
    "The history of the numbers in a type of report, or in one row of its table, oldest first. A null value is a gap.",
  effect: "reads",
  input,
  async call(api, { report_type, agent_name, subject, offset, ...asked }, { actor }) {
    const self = actor.kind === "agent" ? actor.name : undefined;
    const series = await findSeries(api, { report_type, agent_name, subject }, self);
    const about = withoutNulls({
      agent_name: series.agent_name,
      report_type: series.report_type,
      subject: series.subject,
      ...(asked.by && { reduce: asked.reduce ?? "mean" }),
    });

    let lines: object[] = [];
    for (const points of POINTS_A_LINE.slice(asked.metric ? 0 : 1)) {
      lines = (await api.series.trend({ id: series.id, ...asked, points })).metrics.map(compact);
      if (fits({ ...about, metrics: lines })) break;
    }
    if (lines.length === 0) await refuseUnknownNames(api, series.id, asked);
    if (offset > 0 && offset >= lines.length)
      throw badRequest(`offset ${offset} is past this trend's ${lines.length} metrics. Leave it out.`);

    return fitPage(lines.slice(offset), (metrics, isCut) => {
      const next = offset + metrics.length;
      const note = `For ${lines.length - next} more metrics, call again with offset ${next}. Or ask for one with metric.`;
      return {
        ...about,
        metrics,
        ...(isCut ? { next_offset: next, note } : offset > 0 && { next_offset: null }),
      };
    });
  },
});

/** Ids are most of a line's length, so only the reports that a model may want to open are named. */
function compact({ label, unit, points, thinned, stopped }: TrendLine): object {
  const byValue = points
    .filter(({ value }) => value !== null)
    .sort((a, b) => Number(a.value) - Number(b.value));
  const notable = [byValue[0], byValue.at(-1), points.at(-1)];
  return {
    label,
    ...(unit && { unit }),
    points: points.map((point) => ({
      at: point.date ?? point.at.replace(/\.\d+Z$/, "Z"),
      value: point.value,
      ...(notable.includes(point) && { report_id: point.report_id }),
    })),
    ...(thinned && { thinned }),
    ...(stopped && { stopped }),
  };
}

/** Tells a wrong name from a span that is only empty. */
async function refuseUnknownNames(
  api: Caller,
  id: string,
  { metric, row, block }: { metric?: string; row?: string; block?: string },
): Promise<void> {
  if (!metric && !row) return;
  const linesOf = async (name?: string): Promise<TrendLine[]> =>
    (await api.series.trend({ id, row, block, metric: name, points: 12 })).metrics;
  if ((await linesOf(metric)).length > 0) return;

  const labels = (await linesOf()).map(({ label }) => label);
  if (row && labels.length === 0) {
    const { rows } = await api.rows.list({ id, block, limit: CHOICES_SHOWN });
    const known = listOf(rows.map((each) => each.row));
    throw badRequest(
      `row ${quote(row)} has no numbers in this series. ${known ? `Its rows include ${known}.` : "It has no table."}`,
    );
  }
  const known = listOf(labels);
  throw badRequest(
    `metric ${quote(metric)} is not in this series. ${known ? `Try ${known}, or leave` : "Leave"} it out for all.`,
  );
}

function listOf(names: string[]): string {
  return names
    .slice(0, CHOICES_SHOWN)
    .map((name) => quote(name))
    .join(", ");
}

/** The one series that the arguments mean: the caller's own before another's, and one without a subject before the rest. */
async function findSeries(
  api: Caller,
  wanted: Pick<z.infer<typeof input>, "report_type" | "agent_name" | "subject">,
  self?: string,
): Promise<SeriesInfo> {
  const list = async (agent_name?: string): Promise<SeriesInfo[]> =>
    (await api.series.list({ ...wanted, agent_name, limit: CHOICES_SHOWN })).series;
  const own = self && !wanted.agent_name ? await list(self) : [];
  const found = own.length > 0 ? own : await list(wanted.agent_name);

  const [first] = found;
  if (!first) {
    throw new Refusal(
      "NOT_FOUND",
      `No ${quote(wanted.report_type)} reports match. Use list_reports to see the types, agents and subjects.`,
    );
  }
  const isOneType = found.every(
    (each) => each.agent_name === first.agent_name && each.report_type === first.report_type,
  );
  if (found.length === 1 || (isOneType && first.subject === null)) return first;

  const choices = found.map(({ agent_name, report_type, subject }) =>
    JSON.stringify({ report_type, agent_name, subject }),
  );
  throw badRequest(
    `Several series match. Name one with agent_name and subject, such as: ${choices.join(", ")}.`,
  );
}
