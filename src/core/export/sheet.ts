import { isJsonObject, type Json } from "@/core/json/value";
import { readQuantity } from "@/core/values/quantity";
import type { Column, Row, Tile } from "@/core/view/blocks";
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
        block.events.map(({ ts, written, label, detail }) => ({ time: written ?? ts, event: label, detail })),
      );
    case "kpi":
      return withTextColumns(sheetOfRecords(block.tiles.map(tileRecord)));
    case "facts":
      return withTextColumns(
        sheetOfRecords(block.items.map(({ label, value, time }) => ({ label, value: time ?? value }))),
      );
    default:
      return null;
  }
}

function tileRecord({ label, value, unit, note, text }: Tile): Json {
  const isRewritten = text !== undefined && text !== String(value);
  return { label, value, unit, ...(note && { note }), ...(isRewritten && { as_written: text }) };
}

function sheetOfRecords(records: Json[]): Sheet {
  const grid = gridOfRecords(records.filter(isJsonObject));
  return { columns: columnsOf(grid), rows: grid.rows };
}

/** Each tile or fact was read under its own key. Read again as one column, version "1.10" would become 1.1. */
function withTextColumns({ columns, rows }: Sheet): Sheet {
  return { columns: columns.map(({ key, label }) => ({ key, label, type: "text", unit: null })), rows };
}

/** A column's label, with its unit where the sender gave that apart from the cells. */
export function columnHeading({ columns, rows }: Sheet, at: number): string {
  const { label = "", unit = null, decimal } = columns[at] ?? {};
  if (unit === null || label.endsWith(`(${unit})`)) return label;
  const isBare = (row: Row): boolean => readQuantity(row[at] ?? null, decimal)?.unit === null;
  return rows.some(isBare) ? `${label} (${unit})` : label;
}
