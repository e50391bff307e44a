import type { Json } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { isEmptyValue } from "./shapes/grid";

// Kept out of `row-blocks.ts`, so that browsers need not load the code that builds views.

const LONGEST_FIELD = 200;
const SHORT_LIST = 20;

/** Whether a cell holds too much for one line, and so is laid out as blocks when its row is opened. */
export function holdsBlocks(cell: Json): boolean {
  if (typeof cell === "string") return cell.length > LONGEST_FIELD || cell.trim().includes("\n");
  if (isScalar(cell) || isEmptyValue(cell)) return false;
  return (
    !Array.isArray(cell) ||
    cell.length > SHORT_LIST ||
    cell.some((item) => !isScalar(item) || holdsBlocks(item))
  );
}

/** What the ids of a cell's blocks start with. No other id has a bracket. */
export function cellPrefix(table: string, row: number, column: number): string {
  return `${table}[${row},${column}]`;
}
