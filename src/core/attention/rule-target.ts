import { metricNamed } from "@/core/fields/metric";
import { badRequest, quote } from "@/core/refusal";
import { findRow } from "@/core/rows/names";
import { columnField } from "@/core/rows/table";
import type { TableOutline } from "@/core/series/outline";
import type { SeriesState } from "@/core/series/state";
import { columnOfKey, findTable, readRows } from "@/core/series/table-rows";
import { ANY_ROW, type Rule } from "./rule";

/** The number that a rule watches. */
export type RuleTarget = Pick<Rule, "metric" | "field" | "path" | "unit" | "block" | "row">;

const CHOICES_NAMED = 20;

/** The number that someone means, among a series' metrics or its current report's tables, or a refusal with the choices. */
export function findTarget(input: {
  sent: Pick<Rule, "metric" | "block" | "row">;
  state: SeriesState;
  tables: TableOutline[];
}): RuleTarget {
  const {
    sent: { metric, block, row },
    state,
    tables,
  } = input;
  if (row === undefined) {
    if (block !== undefined)
      throw badRequest('block belongs to a limit on rows. Add row, or row "*" for any row.');
    const { field, path, label, unit = null } = metricNamed(metric, state.metrics);
    return { metric: label, field, path, unit, block, row };
  }

  const outline = tableNamed(block, tables);
  const { measures, names } = readRows(outline, state);
  // A list that is empty just now has no columns, so those that it last had stand in.
  const lastColumns = state.tables.find(({ id }) => id === outline.id)?.columns ?? [];
  const columns = outline.rows > 0 ? measures.map(({ column }) => column) : lastColumns.map(columnOfKey);
  const { field, path, label, unit } = metricNamed(
    metric,
    columns.map((column) => ({ ...columnField(column), unit: column.unit })),
  );

  const name = row === ANY_ROW ? row : names[findRow(names, row)];
  if (name === undefined)
    throw badRequest(
      `row ${quote(row)} is not in the latest report. Use one of ${listed([ANY_ROW, ...names])}.`,
    );
  return { metric: label, field, path, unit, block: outline.id, row: name };
}

export function tableNamed(block: string | undefined, tables: TableOutline[]): TableOutline {
  const table = block === undefined ? tables[0] : findTable(tables, block);
  if (table) return table;
  if (tables.length === 0) throw badRequest("The latest report has no table. Leave out row and block.");
  throw badRequest(
    `block ${quote(block)} is not a table of the latest report. Use one of ${listed(tables.map(({ id }) => id))}.`,
  );
}

const listed = (names: string[]): string => names.slice(0, CHOICES_NAMED).map(quote).join(", ");
