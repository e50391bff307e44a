import type { Json } from "@/core/json/value";
import { readMoment } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isBlank, textOf } from "@/core/values/text";
import type { Column, Row } from "./blocks";
import { meaningOf, onlyLooksNumeric } from "./shapes/keys";

export type SortOrder = "asc" | "desc";

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const COMPARED_LENGTH = 200;

/** So that `900 ms` sorts before `1.2 s`, and `800 MB` before `2 GB`. */
const SCALES = new Map(
  Object.entries({
    ...{ ns: 1e-9, µs: 1e-6, us: 1e-6, ms: 1e-3, m: 60, min: 60, mins: 60, minute: 60, minutes: 60 },
    ...{ h: 3600, hr: 3600, hrs: 3600, hour: 3600, hours: 3600, d: 86_400, day: 86_400, days: 86_400 },
    ...{ week: 604_800, weeks: 604_800, kB: 1e3, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, G: 1e9, T: 1e12 },
    ...{ Ki: 2 ** 10, KiB: 2 ** 10, Mi: 2 ** 20, MiB: 2 ** 20, Gi: 2 ** 30, GiB: 2 ** 30, TiB: 2 ** 40 },
  }),
);

/** The rows' positions in sorted order. Either way, numbers come before text, blanks last, and ties stay as sent. */
export function sortRows(rows: Row[], at: number, column: Column, order: SortOrder): number[] {
  const sign = order === "asc" ? 1 : -1;
  const keys = rows.map((row) => sortKey(row[at] ?? null, column));
  return Array.from(keys.keys()).sort((left, right) => {
    const a = keys[left] ?? null;
    const b = keys[right] ?? null;
    if (a === b) return 0;
    if (typeof a === "number" && typeof b === "number") return sign * (a - b);
    if (typeof a === "string" && typeof b === "string") return sign * collator.compare(a, b);
    return b === null || typeof a === "number" ? -1 : 1;
  });
}

function sortKey(cell: Json, { key, type }: Column): number | string | null {
  if (isBlank(cell)) return null;
  const moment = type === "date" ? readMoment(cell) : null;
  if (moment) return moment.ms;
  if (typeof cell === "number") return cell;
  const quantity = readNumber(cell);
  if (quantity && !onlyLooksNumeric(meaningOf(key), cell, quantity.value)) {
    return quantity.value * (SCALES.get(quantity.unit ?? "") ?? 1);
  }
  return textOf(cell).slice(0, COMPARED_LENGTH);
}
