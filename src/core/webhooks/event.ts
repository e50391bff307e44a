import type { Item } from "@/core/attention/item";
import type { AttentionKind } from "@/core/attention/kinds";
import { badRequest, quote } from "@/core/refusal";
import type { Reply } from "@/core/replies/schemas";
import { matchesType } from "@/core/report/filters";
import type { Summary } from "@/core/report/schemas";
import { tidyType } from "@/core/report/type";
import type { Format } from "./format";

/** The body of a JSON delivery. */
export type WebhookEvent = { timestamp: string } & (
  | { type: "attention.opened"; data: Item }
  | { type: "attention.closed"; data: Item }
  | { type: "report.filed"; data: Summary }
  | { type: "reply.created"; data: Reply & Pick<Item, "agent_name" | "report_type" | "subject"> }
  | { type: "test"; data: { message: string } }
);

export interface Subscription {
  format: Format | "mail";
  attention_kinds: AttentionKind[];
  /** Each is `ops.fleet_health`, `ops.*` or `*`. */
  report_types: string[];
  /** Whether it hears of answers and notes. */
  replies: boolean;
  /** Null for every agent that its person may read. */
  agent_names: string[] | null;
}

export function wants(
  { format, attention_kinds, report_types, replies, agent_names }: Subscription,
  { type, data }: WebhookEvent,
): boolean {
  if (type === "test") return true;
  if (agent_names?.includes(data.agent_name) === false) return false;
  const isForPeople = format !== "json";
  if (type === "reply.created") {
    // A question's closing already tells people its outcome.
    return replies && !(isForPeople && data.kind !== "note" && attention_kinds.includes("question"));
  }
  if (type === "report.filed") return report_types.some((pattern) => matchesType(pattern, data.report_type));
  // A program that mirrors the open items needs every closing; a person has just read what replaced this one.
  return attention_kinds.includes(data.kind) && !(isForPeople && data.resolution === "replaced");
}

export function readTypePatterns(sent: string[]): string[] {
  const patterns = sent.map(tidyType);
  const wrong = patterns.find((pattern) => !/^(\*|([a-z0-9_-]+\.)+([a-z0-9_-]+\*?|\*))$/.test(pattern));
  if (wrong === undefined) return [...new Set(patterns)];
  throw badRequest(
    `report_types has ${quote(wrong)}, which matches no type. Try "ops.fleet_health", "ops.*" or "*".`,
  );
}
