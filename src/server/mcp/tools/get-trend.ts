import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { badRequest, quote, Refusal } from "@/core/refusal";
import type { TrendLine } from "@/core/trends/trend";
import type { Caller } from "@/server/api/root";
import { defineTool, takeWithinLimit } from "@/server/mcp/tool";
import type { SeriesInfo } from "@/server/services/series/describe";

/** Tried in turn, until all the lines fit in one result. */
const POINTS_A_LINE = [200, 60, 12];
const CHOICES_SHOWN = 20;

const input = z.object({
  report_type: z.string().min(1).describe("Such as ops.fleet_health."),
  agent_name: z
    .string()
    .optional()
    .describe("Needed only if several agents file this type. Default: your own."),
  subject: z.string().optional().describe("Needed only if the type is filed for several subjects."),
  metric: z.string().optional().describe("Only this metric, by its label."),
});

export const getTrend = defineTool({
  name: "get_trend",
  title: "Read a trend",
  description:
    "The history of the numbers in one type of report, oldest first. " +
    "Use it to tell whether today's figure is usual. A null value is a report that did not give the number.",
  effect: "reads",
  input,
  async call(api, { metric, ...wanted }, { actor }) {
    const series = await findSeries(api, wanted, actor.kind === "agent" ? actor.name : undefined);
    let lines: TrendLine[] = [];
    for (const points of POINTS_A_LINE) {
      lines = (await api.series.trend({ id: series.id, metric, points })).metrics;
      if (takeWithinLimit(lines).length === lines.length) break;
    }
    if (metric && lines.length === 0) {
      const known = series.sparks.map(({ label }) => quote(label)).join(", ");
      throw badRequest(
        `metric ${quote(metric)} is not in this series. ${known ? `Try ${known}, or leave` : "Leave"} it out for all.`,
      );
    }

    const metrics = takeWithinLimit(lines);
    const cut = `Cut to ${LIMITS.toolResultLength} characters: ${lines.length - metrics.length} more metrics. Ask for one with metric.`;
    const { agent_name, report_type, subject } = series;
    return { agent_name, report_type, subject, metrics, ...(metrics.length < lines.length && { note: cut }) };
  },
});

/** The one series that the arguments mean: the caller's own before another's, and one without a subject before the rest. */
async function findSeries(
  api: Caller,
  wanted: Omit<z.infer<typeof input>, "metric">,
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
