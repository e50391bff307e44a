import { parseAsBoolean, parseAsString } from "nuqs/server";

export const PAGE_SIZE = 200;

export const fleetParams = {
  report_type: parseAsString,
  agent_name: parseAsString,
  archived: parseAsBoolean.withDefault(false),
};
