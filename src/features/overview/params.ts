import { parseAsBoolean, parseAsString } from "nuqs/server";

export const overviewParams = {
  archived: parseAsBoolean.withDefault(false),
  search: parseAsString.withDefault(""),
};
