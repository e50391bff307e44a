import { labelOf } from "@/core/values/label";
import type { Outputs } from "@/features/api/trpc";

export type Series = Outputs["series"]["list"]["series"][number];
type Named = Pick<Series, "agent_name" | "report_type" | "subject">;

/** `ops.fleet_health` reads "Fleet health". */
export function typeName(reportType: string): string {
  return labelOf(reportType.slice(reportType.indexOf(".") + 1).replaceAll(".", "_"));
}

export function seriesName({ agent_name, report_type, subject }: Named): string {
  return [agent_name, typeName(report_type), subject].filter(Boolean).join(" · ");
}

export function trendsHref({ agent_name, report_type, subject }: Named): string {
  return `/agents/${agent_name}?tab=trends&${new URLSearchParams({ report_type, ...(subject && { subject }) })}`;
}

export function fleetHref(report_type: string, agent_name?: string): string {
  return `/fleet?${new URLSearchParams({ report_type, ...(agent_name && { agent_name }) })}`;
}
