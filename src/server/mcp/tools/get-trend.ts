import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { intervalSchema, reducerSchema, type TrendLine } from "@/core/trends/trend";
import type { Caller } from "@/server/api/root";
import { defineTool, takeWithinLimit } from "@/server/mcp/tool";
import type { SeriesInfo } from "@/server/services/series/describe";

/** Tried in turn, until all the lines fit in one result. One metric alone gets the first, and several do not. */
const POINTS_A_LINE = [120, 40, 12];
const CHOICES_SHOWN = 20;

const input = z.object({
  report_type: z.string().min(1).describe("Such as ops.fleet_health."),
  agent_name: z
    .string()
    .optional()
    .describe("Needed only if several agents file this type. Default: your own."),
  subject: z.string().optional().describe("Needed only if the type is filed for several subjects."),
  metric: z.string().optional().describe("Only this metric, by its label or key. With row, a column."),
  row: z.string().optional().describe("The numbers of one row of a table, by its name, such as EC2."),
  block: z.string().optional().describe("The key of the table that has row. Default: the first table."),
  since: z.string().optional().describe("A date or a time."),
  by: intervalSchema.optional().describe("One point for each day, week or month."),
  reduce: reducerSchema.optional().describe("How by makes one value of many. Default: mean."),
  timezone: z.string().optional().describe("Where days begin, such as Europe/Berlin. Default: UTC."),
});

export const getTrend = defineTool({
  name: "get_trend",
  title: "Read a trend",
  description:
    "The history of the numbers in one type of report, or in one row of its table, oldest first. " +
    "Use it to tell whether today's figure is usual. A null value is a report that did not give the number.",
  effect: "reads",
  input,
  async call(api, { report_type, agent_name, subject, ...asked }, { actor }) {
    const self = actor.kind === "agent" ? actor.name : undefined;
    const series = await findSeries(api, { report_type, agent_name, subject }, self);
    let lines: object[] = [];
    for (const points of POINTS_A_LINE.slice(asked.metric ? 0 : 1)) {
      lines = (await api.series.trend({ id: series.id, ...asked, points })).metrics.map(compact);
      if (takeWithinLimit(lines).length === lines.length) break;
    }
    if (lines.length === 0) await refuseUnknownNames(api, series.id, asked);

    const metrics = takeWithinLimit(lines);
    const cut = `Cut to ${LIMITS.toolResultLength} characters: ${lines.length - metrics.length} more metrics. Ask for one with metric.`;
    return {
      agent_name: series.agent_name,
      report_type: series.report_type,
      subject: series.subject,
      ...(asked.by && { reduce: asked.reduce ?? "mean" }),
      metrics,
      ...(metrics.length < lines.length && { note: cut }),
    };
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
    unit,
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
