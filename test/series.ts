import type { Json } from "@/core/json/value";
import type { ReportArguments } from "@/core/report/schemas";
import type { Clients } from "./clients";

/** Files one `ops.health` report, and gives its id. */
export async function file(agent: Clients, payload: Json, more: Partial<ReportArguments> = {}) {
  const receipt = await agent.api.reports.create.mutate({
    report_type: "ops.health",
    title: "Health",
    payload,
    ...more,
  });
  return receipt.report_id;
}

export const day = (date: number) => ({ period_start: `2026-12-${date}`, period_end: `2026-12-${date}` });

export async function seriesIdOf(reader: Clients, reportId: string) {
  return (await reader.api.reports.summary.query({ id: reportId })).series_id ?? "";
}
