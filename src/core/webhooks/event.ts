import type { Item } from "@/core/attention/item";
import type { Summary } from "@/core/report/schemas";

/** The body of a JSON delivery. */
export type WebhookEvent = { timestamp: string } & (
  | { type: "attention.opened"; data: Item }
  | { type: "attention.closed"; data: Item }
  | { type: "report.filed"; data: Summary }
  | { type: "test"; data: { message: string } }
);

/** `ops.fleet_health`, `ops.*` or `*`. */
export function matchesType(pattern: string, reportType: string): boolean {
  return pattern.endsWith("*") ? reportType.startsWith(pattern.slice(0, -1)) : reportType === pattern;
}
