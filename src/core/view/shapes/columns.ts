import type { Json } from "@/core/json/value";
import { readDate } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isBlank, isLink, isScalar } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import { uniqueNamer } from "@/core/view/unique";
import { mostly, sampleOf, type Grid } from "./grid";
import { meaningOf, onlyLooksNumeric, type Meaning } from "./keys";
import type { Place } from "./place";
import { dropRepeatedUnits } from "./units";

const LONGEST_BADGE = 24;
const MOST_BADGES = 12;

export function columnsOf({ headings, rows }: Grid, _place?: Place): Column[] {
  const sample = sampleOf(rows);
  const unique = uniqueNamer();
  const columns = headings.map((heading, index) => {
    const meaning = meaningOf(heading.key);
    const cells = filledCells(sample, index);
    const type = typeOf(cells, meaning);
    const unit = heading.unit ?? (type === "number" ? sharedUnit(cells, meaning) : null);
    return { key: unique(heading.key), label: heading.label ?? meaning.label, type, unit };
  });
  dropRepeatedUnits(columns);
  return columns;
}

export function filledCells(rows: Row[], column: number): Json[] {
  return rows.map((row) => row[column] ?? null).filter((cell) => !isBlank(cell));
}

/** Digits alone are a time only under a key that says so: 1,500,000,000 may as well be bytes. */
export function isDateUnder(key: Meaning, cell: Json): boolean {
  if (typeof cell === "number" || (typeof cell === "string" && !Number.isNaN(Number(cell)))) {
    if (!key.time || !(Number(cell) >= 1e9 || key.snake.endsWith("date"))) return false;
  }
  return "iso" in readDate(cell);
}

function typeOf(cells: Json[], key: Meaning): Column["type"] {
  if (cells.length === 0) return "text";
  if (!cells.every(isScalar)) return mostly(cells, isScalar) ? "text" : "nested";
  if (cells.every((cell) => typeof cell === "boolean")) return "boolean";
  if (mostly(cells, isLink)) return "link";
  if (mostly(cells, (cell) => isDateUnder(key, cell))) return "date";
  if (mostly(cells, (cell) => measures(key, cell))) return "number";
  return areBadges(cells, key) ? "badge" : "text";
}

function measures(key: Meaning, cell: Json): boolean {
  const quantity = readNumber(cell);
  return quantity !== null && !onlyLooksNumeric(key, cell, quantity.value);
}

function areBadges(cells: Json[], key: Meaning): boolean {
  if (!cells.every((cell) => typeof cell === "string" && cell.length <= LONGEST_BADGE)) return false;
  const kinds = new Set(cells).size;
  return (
    kinds <= MOST_BADGES && (key.category || (!key.name && !key.identifier && kinds <= cells.length * 0.6))
  );
}

function sharedUnit(cells: Json[], key: Meaning): string | null {
  const units = new Set(cells.map((cell) => readNumber(cell)?.unit).filter(Boolean));
  if (units.size === 0) return key.measure?.unit ?? null;
  return units.size === 1 ? ([...units][0] ?? null) : null;
}
