import type { Json } from "@/core/json/value";
import { convert } from "@/core/values/convert";
import { unitNamed } from "@/core/values/measure";
import { readQuantity } from "@/core/values/quantity";
import type { Column, Row } from "@/core/view/blocks";
import { meaningOf, type Meaning } from "./keys";
import { inheritedUnit, lastStep, unitKeyFor, type UnitKey } from "./units";

interface Table {
  rows: Row[];
  unitKeys: UnitKey[];
  /** The key that the table lies under. */
  parent: Meaning | undefined;
}

/** A number column's unit, from a column beside it, its key, its parent's key, or all of its own cells. */
export function columnUnit(
  { key, decimal }: Column,
  at: number,
  { rows, unitKeys, parent }: Table,
): Pick<Column, "unit" | "unit_column"> {
  const ofKey = meaningOf(key).measure?.unit ?? null;
  const unit_column = unitKeyFor(key, unitKeys);
  if (unit_column >= 0) {
    const filled = rows.filter((row) => row[at] !== null);
    const names = new Set(filled.map((row) => row[unit_column] ?? null));
    const units = new Set([...names].map((name) => unitNamed(name, ofKey)));
    const [unit = null] = units;
    if (units.size > 1) return { unit: ofKey, unit_column };
    if (unit !== null) return { unit };
  }
  const given = ofKey ?? unitOfParent(key, parent);
  return { unit: sharedUnit(rows, at, decimal, given) };
}

function unitOfParent(key: string, tableKey: Meaning | undefined): string | null {
  const name = lastStep(key);
  if (name !== key) return inheritedUnit(meaningOf(key.slice(0, -name.length - 1)), meaningOf(name));
  // Rows hold all sorts of numbers, so only a column with no subject of its own takes the table's unit.
  return tableKey && meaningOf(key).statistic ? inheritedUnit(tableKey, meaningOf(key)) : null;
}

/** A bare number never takes the unit that another row's cell names. Zero is the same in any unit. */
function sharedUnit(
  rows: Row[],
  at: number,
  decimal: Column["decimal"],
  given: string | null,
): string | null {
  let shared: string | null = null;
  for (const row of rows) {
    const cell: Json = row[at] ?? null;
    const quantity = readQuantity(cell, decimal);
    if (!quantity || (quantity.unit === null && quantity.value === 0)) continue;
    if (quantity.unit === null) return given;
    shared ??= quantity.unit;
    if (convert(1, quantity.unit, shared) === null) return null;
  }
  return shared ?? given;
}
