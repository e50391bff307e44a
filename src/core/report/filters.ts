import { badRequest, quote } from "@/core/refusal";
import { readDateArgument } from "./period";
import { tidyType } from "./type";

/** An exact report type such as `ops.health`, or a prefix and a star: `ops.*`, or `*` for all. */
export type TypePattern = string;

/** What a type must start with to match, or null where it must equal the pattern. */
export const prefixOf = (pattern: TypePattern): string | null =>
  pattern.endsWith("*") ? pattern.slice(0, -1) : null;

export function matchesType(pattern: TypePattern, reportType: string): boolean {
  const prefix = prefixOf(pattern);
  return prefix === null ? reportType === pattern : reportType.startsWith(prefix);
}

/** A list's `report_type` filter. A bare `ops` can only mean `ops.*`. */
export function readTypeFilter(sent: string | undefined): TypePattern {
  const filter = tidyType(sent?.trim() || "*");
  if (filter === "*") return filter;
  const stem = filter.replace(/\.\*$/, "");
  if (stem.includes("*")) throw badRequest(`report_type ${quote(sent)} may only end in ".*", as in "ops.*".`);
  return stem.includes(".") ? filter : `${stem}.*`;
}

/** A list's `agent_name`: one name, several with commas between, or a list of either. Empty for every agent. */
export function readAgentsFilter(sent: string | string[] | null | undefined): string[] {
  const names = [sent ?? []].flat().flatMap((each) => each.split(","));
  return [...new Set(names.map((name) => name.trim()).filter(Boolean))];
}

/** A list's `since` or `until`. */
export function readTimeFilter(field: string, sent: string | undefined): Date | undefined {
  return sent ? new Date(readDateArgument(field, sent)) : undefined;
}
