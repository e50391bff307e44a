import { isJsonObject, type Json } from "@/core/json/value";
import { readNumber } from "@/core/values/number";
import type { Column, Row } from "@/core/view/blocks";
import { columnsOf } from "@/core/view/shapes/columns";
import { gridOfRecords } from "@/core/view/shapes/record-grid";
import type { WholeBlock } from "@/core/view/view";

export interface Sheet {
  columns: Column[];
  rows: Row[];
}

/** A block as rows and columns, or null for the kinds that have none. */
export function sheetOf(block: WholeBlock): Sheet | null {
  switch (block.kind) {
    case "table":
      return block;
    case "timeline":
      return sheetOfRecords(
        block.events.map(({ ts, label, detail }) => ({ time: ts, event: label, detail })),
      );
    case "kpi":
      return sheetOfRecords(block.tiles.map((tile) => ({ ...tile })));
    case "facts":
      return sheetOfRecords(block.items);
    default:
      return null;
  }
}

function sheetOfRecords(records: Json[]): Sheet {
  const grid = gridOfRecords(records.filter(isJsonObject));
  return { columns: columnsOf(grid), rows: grid.rows };
}

/** A column's label, with its unit where the sender gave that apart from the cells. */
export function headingOf({ columns, rows }: Sheet, at: number): string {
  const { label = "", unit = null } = columns[at] ?? {};
  if (unit === null || label.endsWith(`(${unit})`)) return label;
  return rows.some((row) => readNumber(row[at] ?? null)?.unit === null) ? `${label} (${unit})` : label;
}
