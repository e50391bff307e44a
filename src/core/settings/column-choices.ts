import type { Field } from "@/core/fields/field";
import { columnField, type Table } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import type { TableOutline } from "@/core/series/outline";
import { quantityIn } from "@/core/values/cell";
import { readQuantity } from "@/core/values/quantity";

/** A metric or a column that an owner can describe, as one report sent it. */
export interface NumberChoice extends Field {
  /** For a column, the id and the field of its table. */
  block?: string;
  table?: string;
  value: number | null;
  unit: string | null;
  /** False for the length of a list, and for a number that is written with its unit, as `900 ms` is. */
  takesUnit: boolean;
}

export const columnChoicesOf = (tables: TableOutline[]): NumberChoice[] => tables.flatMap(columnsOf);

function columnsOf({ id, content }: TableOutline): NumberChoice[] {
  const { columns, rows } = JSON.parse(content) as Table;
  return columns.flatMap((column, at) => {
    if (column.type !== "number") return [];
    const cell = rows.find((row) => quantityIn(column, row[at] ?? null))?.[at] ?? null;
    return {
      ...columnField(column),
      block: id,
      table: fieldOfBlock(id),
      value: quantityIn(column, cell)?.value ?? null,
      unit: column.unit,
      takesUnit: column.unit_column === undefined && !rows.some((row) => hasOwnUnit(row[at])),
    };
  });
}

export function hasOwnUnit(sent: unknown): boolean {
  return typeof sent === "string" && (readQuantity(sent)?.unit ?? null) !== null;
}
