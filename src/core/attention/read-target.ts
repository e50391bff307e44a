import { pairMetrics } from "@/core/fields/metric";
import type { TextField } from "@/core/fields/metrics";
import { findRow } from "@/core/rows/names";
import { columnField } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import type { ReportNumbers, SeriesState } from "@/core/series/state";
import { columnOfKey, findTable, type Measure, type NamedTable, readRows } from "@/core/series/table-rows";
import { quantityIn } from "@/core/values/cell";
import { textOf } from "@/core/values/text";
import { ANY_ROW, type Reading, type Rule, type Unreadable } from "./rule";

/** Ways to write that there is nothing. "n/a" and "unknown" say that nobody knows, which must never count as 0. */
const NOTHING = /^\s*(?:|[-–—]|null|none)\s*$/i;

/** What a report has where a rule looks: one answer, or one for each row. */
export function readTarget(rule: Rule, report: ReportNumbers, state: SeriesState): (Reading | Unreadable)[] {
  if (rule.row !== undefined) return readCells(rule, report, state);
  const [metric] = pairMetrics([rule], report.metrics);
  if (metric) return [{ label: metric.label, value: metric.value, unit: metric.unit, text: metric.text }];
  return [textInPlaceOf(rule.field, report.texts) ?? { missing: "number" }];
}

/** Text that stands where a field should be, or where the object that holds it should be. */
function textInPlaceOf(wanted: string, texts: TextField[]): Unreadable | undefined {
  const found = texts.find(
    ({ field }) => `${wanted}.`.startsWith(`${field}.`) || field.startsWith(`${wanted}.`),
  );
  return found && !NOTHING.test(found.text) ? { sent: found.text } : undefined;
}

function readCells(
  rule: Rule,
  { tables, texts }: ReportNumbers,
  state: SeriesState,
): (Reading | Unreadable)[] {
  const outline = findTable(tables, rule.block ?? "");
  if (!outline) return [textInPlaceOf(fieldOfBlock(rule.block ?? ""), texts) ?? { missing: "table" }];
  if (outline.rows === 0) return rule.row === ANY_ROW ? [] : [{ missing: "row" }];

  const table = readRows(outline, state);
  const { rows, names } = table;
  const measure = findMeasure(rule, table);
  if (!measure) return [{ missing: "number" }];

  const read = (at: number): Reading | Unreadable => {
    const [cell = null, row] = [rows[at]?.[measure.index], names[at]];
    const quantity = quantityIn(measure.column, cell, rows[at]);
    const text = typeof cell === "string" ? cell : undefined;
    if (quantity) return { label: measure.label, row, value: quantity.value, unit: quantity.unit, text };
    return cell === null || NOTHING.test(textOf(cell))
      ? { row, missing: "number" }
      : { row, sent: textOf(cell) };
  };
  if (rule.row !== ANY_ROW) {
    const at = findRow(names, rule.row ?? "");
    return [at < 0 ? { missing: "row" } : read(at)];
  }
  return rows.map((_, at) => read(at));
}

/** A column in which most rows say "timeout" is laid out as text, and its numbers must still be checked. */
function findMeasure(rule: Rule, { measures, columns }: NamedTable): Measure | undefined {
  const asNumbers = (): Measure[] =>
    columns.map((sent, index) => {
      const column = { ...sent, ...columnOfKey(sent.key), type: "number" as const };
      return { ...columnField(column), index, column };
    });
  return pairMetrics([rule], measures)[0] ?? pairMetrics([rule], asNumbers())[0];
}
