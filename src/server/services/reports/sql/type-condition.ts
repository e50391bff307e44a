import { prefixOf, type TypePattern } from "@/core/report/filters";
import { sql, type Query } from "@/server/platform/db/sql";

/** `matchesType` in SQL. Undefined where every type matches. */
export function typeCondition(column: Query, pattern: TypePattern): Query | undefined {
  const prefix = prefixOf(pattern);
  if (prefix === null) return sql`${column} = ${pattern}`;
  return prefix ? sql`substr(${column}, 1, CAST(${prefix.length} AS INTEGER)) = ${prefix}` : undefined;
}
