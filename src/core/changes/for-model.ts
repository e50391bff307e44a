import type { Json } from "@/core/json/value";
import type { Row } from "@/core/view/blocks";
import { jsonBytes } from "@/core/view/json-size";
import type { Changes, TableChange } from "./changes";

/** Tried in turn, until the result fits. */
const EXAMPLES_A_LIST = [50, 10, 3, 1];

/** Changes for a model to read, in at most `bytes` of JSON: rows as objects, and no places to mark. */
export function changesForModel(changes: Changes, bytes: number): Record<string, Json> {
  for (const most of EXAMPLES_A_LIST) {
    const result = withExamples(changes, most);
    if (jsonBytes(result) <= bytes) return result;
  }
  return { summary: changes.summary };
}

function withExamples(changes: Changes, most: number): Record<string, Json> {
  const first = <Item>(items: Item[]): Item[] => items.slice(0, most);
  return {
    summary: changes.summary,
    metrics: changes.metrics.slice(0, 5 * most).map(({ field, ...metric }) => metric),
    facts: first(changes.facts),
    tables: first(changes.tables).map((table) => tableForModel(table, most)),
    timelines: first(changes.timelines).map((timeline) => ({
      block: timeline.block,
      added: timeline.added,
      added_events: first(timeline.added_events),
      ...(timeline.removed > 0 && {
        removed: timeline.removed,
        removed_events: first(timeline.removed_events),
      }),
      ...(timeline.changed > 0 && {
        changed: timeline.changed,
        changed_events: first(timeline.changed_events),
      }),
    })),
    texts: first(changes.texts).map((text) => ({ ...text, edits: first(text.edits) })),
    other: first(changes.other),
  };
}

function tableForModel(table: TableChange, most: number): Json {
  const { block, added, removed, changed, added_columns, removed_columns } = table;
  const keyOf = (column: number): string => table.columns[column]?.key ?? "";
  const named = ({ row }: { row: Row }): Json =>
    Object.fromEntries(row.map((cell, column) => [keyOf(column), cell]));
  return {
    block,
    added,
    removed,
    changed,
    added_columns,
    removed_columns,
    added_rows: table.added_rows.slice(0, most).map(named),
    removed_rows: table.removed_rows.slice(0, most).map(named),
    changed_rows: table.changed_rows.slice(0, most).map((each) => ({
      row: named(each),
      before: Object.fromEntries(each.cells.map(({ column, before }) => [keyOf(column), before])),
    })),
  };
}
