import { parseAsString, parseAsStringLiteral } from "nuqs/server";
import { ATTENTION_KINDS } from "@/core/attention/kinds";

export const ITEMS_IN_STRIP = 3;

export const attentionParams = {
  state: parseAsStringLiteral(["open", "snoozed", "closed"] as const).withDefault("open"),
  kind: parseAsStringLiteral(ATTENTION_KINDS),
  agent_name: parseAsString,
};
