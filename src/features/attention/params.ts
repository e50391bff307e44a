import { parseAsString, parseAsStringLiteral } from "nuqs/server";
import { ATTENTION_KINDS } from "@/core/attention/kinds";

/** How many items a strip shows. */
export const GLANCE = 3;

export const attentionParams = {
  state: parseAsStringLiteral(["open", "snoozed", "closed"] as const).withDefault("open"),
  kind: parseAsStringLiteral(ATTENTION_KINDS),
  agent_name: parseAsString,
};
