import type { Item } from "@/core/attention/item";
import type { AttentionKind } from "@/core/attention/kinds";
import { badRequest, quote } from "@/core/refusal";
import type { Reply } from "@/core/replies/schemas";
import { matchesType } from "@/core/report/filters";
import type { Summary } from "@/core/report/schemas";
import { tidyType } from "@/core/report/type";

/** The body of a JSON delivery. */
export type WebhookEvent = { timestamp: string } & (
  | { type: "attention.opened"; data: Item }
  | { type: "attention.closed"; data: Item }
  | { type: "report.filed"; data: Summary }
  | { type: "reply.created"; data: Reply & Pick<Item, "agent_name" | "report_type" | "subject"> }
  | { type: "test"; data: { message: string } }
);

export interface Subscription {
  format: "json" | "slack";
  attention_kinds: AttentionKind[];
  /** Each is `ops.fleet_health`, `ops.*` or `*`. */
  report_types: string[];
  /** Whether it hears of answers and notes. */
  replies?: boolean;
}

export function wants(
  { format, attention_kinds, report_types, replies = false }: Subscription,
  { type, data }: WebhookEvent,
): boolean {
  if (type === "test") return true;
  if (type === "reply.created") return replies;
  if (type === "report.filed") return report_types.some((pattern) => matchesType(pattern, data.report_type));
  // A program that mirrors the open items needs every closing; a person has just read what replaced this one.
  return attention_kinds.includes(data.kind) && !(format === "slack" && data.resolution === "replaced");
}

export function readTypePatterns(sent: string[]): string[] {
  const patterns = sent.map(tidyType);
  const wrong = patterns.find((pattern) => !/^(\*|([a-z0-9_-]+\.)+([a-z0-9_-]+\*?|\*))$/.test(pattern));
  if (wrong === undefined) return [...new Set(patterns)];
  throw badRequest(
    `report_types has ${quote(wrong)}, which matches no type. Try "ops.fleet_health", "ops.*" or "*".`,
  );
}
