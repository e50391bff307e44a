import { parseAsString, parseAsStringLiteral } from "nuqs";

export const PARAMS = {
  block: parseAsString,
  text: parseAsString.withDefault(""),
  sort: parseAsString,
  order: parseAsStringLiteral(["asc", "desc"]),
  row: parseAsString,
};
export const URL_KEYS = {
  block: "rows",
  text: "rows.search",
  sort: "rows.sort",
  order: "rows.order",
  row: "row",
};
