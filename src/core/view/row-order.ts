import type { Json } from "@/core/json/value";
import { quantityIn, momentIn } from "@/core/values/cell";
import { inBaseUnits } from "@/core/values/convert";
import { isBlank, textOf } from "@/core/values/text";
import type { Column, Row } from "./blocks";
import { displayName } from "./shapes/names";

export type SortOrder = "asc" | "desc";

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const COMPARED_LENGTH = 200;

/** The rows' positions in sorted order. Either way, numbers come before text, blanks last, and ties stay as sent. */
export function sortRows(rows: Row[], at: number, column: Column, order: SortOrder): number[] {
  const sign = order === "asc" ? 1 : -1;
  const sizes = inBaseUnits(rows.map((row) => quantityIn(column, row[at] ?? null, row)));
  const keys = rows.map((row, position) => sizes[position] ?? sortKey(row[at] ?? null, column));
  return Array.from(keys.keys()).sort((left, right) => {
    const a = keys[left] ?? null;
    const b = keys[right] ?? null;
    if (a === b) return 0;
    if (typeof a === "number" && typeof b === "number") return sign * (a - b);
    if (typeof a === "string" && typeof b === "string") return sign * collator.compare(a, b);
    return b === null || typeof a === "number" ? -1 : 1;
  });
}

function sortKey(cell: Json, column: Column): number | string | null {
  if (isBlank(cell)) return null;
  const moment = momentIn(column, cell);
  if (moment) return moment.ms;
  if (typeof cell === "number") return cell;
  return ((typeof cell === "object" && displayName(cell)) || textOf(cell)).slice(0, COMPARED_LENGTH);
}
