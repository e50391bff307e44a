import { parseAsBoolean, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { type Span, SPANS } from "@/core/trends/spans";

export const PAGE_SIZE = 200;

/** What is shown of the chosen type. */
export const viewParams = {
  span: parseAsStringLiteral(Object.keys(SPANS) as Span[]),
  metric: parseAsString,
  all: parseAsBoolean.withDefault(false),
};

export const fleetParams = {
  report_type: parseAsString,
  agent_name: parseAsString,
  archived: parseAsBoolean.withDefault(false),
};
