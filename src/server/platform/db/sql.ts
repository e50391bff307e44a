import { empty, join, type Sql as Query, sqltag } from "@prisma/client/runtime/client";

export { join, raw, sqltag as sql, type Sql as Query } from "@prisma/client/runtime/client";

export type Value = string | number | boolean | Date | null;

/** Raw SQL that reads alike on both engines: dates are Dates, flags are booleans and counts are numbers. */
export interface Sql {
  all<Row>(query: Query): Promise<Row[]>;
  /** Resolves to the number of rows changed. */
  run(query: Query): Promise<number>;
  /** Inserts rows that all have the same keys. `suffix` is constant SQL, such as `ON CONFLICT …` or `RETURNING …`. */
  insert<Row = never>(table: string, rows: Record<string, Value>[], suffix?: string): Promise<Row[]>;
  /** Inserts rows into a table that numbers them in `seq`, and resolves to their numbers in order. */
  append(table: string, rows: Record<string, Value>[]): Promise<number[]>;
  /** `column IN (…)` with the list as one parameter, so that it may be of any length. */
  isIn(column: Query, values: readonly string[] | readonly number[]): Query;
  /** Follows a table's name, and makes a planner that keeps no statistics use this index. */
  byIndex(name: string): Query;
  takesIndexHints: boolean;
  search: SearchIndex;
}

/** The engine's own full-text index. Terms come from `core/search`, so both engines match alike. */
export interface SearchIndex {
  add(entries: { seq: number; agent_name: string; terms: string }[]): Promise<void>;
  addSlice(seq: number, slice: number, terms: string): Promise<void>;
  /** After removing several at once, `compact` until it is done. */
  remove(reports: { seq: number; search_slices: number }[]): Promise<void>;
  /** Takes one short step towards forgetting removed reports' terms, and says whether there may be more. */
  compact(): Promise<boolean>;
  /** Reports indexed whole that have every term as a prefix, joined as `r`. Order and bound them by `seq`. */
  match(
    terms: string[],
    agents: readonly string[] | null,
  ): Promise<{ from: Query; where: Query; seq: Query }>;
  /** The seqs of sliced reports that have every term as a prefix, in any of their slices. */
  matchSliced(terms: string[]): Query;
}

/** `WHERE a AND b`, leaving out the conditions that do not apply. */
export function where(conditions: (Query | false | null | undefined | "")[]): Query {
  const applying = conditions.filter((condition): condition is Query => Boolean(condition));
  return applying.length > 0 ? sqltag`WHERE ${join(applying, " AND ")}` : empty;
}
