import type { Json } from "@/core/json/value";
import { readDate, type DateOrder } from "@/core/values/date";
import type { DecimalMark } from "@/core/values/decimal-mark";
import { formatSent } from "@/core/values/format";
import { isBlank, isLink, isScalar, soleItem } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import { uniqueNamer } from "@/core/view/unique";
import { columnUnit } from "./column-units";
import { dateOrderOf, hasYearLast } from "./date-order";
import { mostly, sampleOf, type Grid } from "./grid";
import { isEpochUnder, isLongCode, meaningOf, type Meaning } from "./keys";
import { doubtWarning, markNearby, readNumbers } from "./numeric";
import { nameOf, type Place } from "./place";
import { dropRepeatedUnits, unitKeysOf } from "./units";

const LONGEST_BADGE = 24;
const MOST_BADGES = 12;

type Typing = Pick<Column, "type" | "decimal" | "date_order" | "exact">;

interface Evidence {
  key: Meaning;
  sample: Json[];
  all: () => Json[];
  nearby: () => DecimalMark | undefined;
  warn: (sentence: (name: string) => string) => void;
}

/** Decides once for each column how its cells are read. What stays in doubt is told to the sender, given a `place`. */
export function columnsOf({ headings, rows, decimal }: Grid, place?: Place): Column[] {
  const sample = sampleOf(rows);
  const keys = headings.map(({ key }) => key);
  const table = { rows, unitKeys: unitKeysOf(keys, () => sample, place), parent: place?.key };
  const nearby = markNearby(keys, (at) => filledCells(sample, at), decimal);
  const unique = uniqueNamer();

  const columns = headings.map((heading, at) => {
    const key = meaningOf(heading.key);
    const typing = typeOf({
      key,
      sample: filledCells(sample, at),
      all: () => rows.map((row) => row[at] ?? null),
      nearby,
      warn: (sentence) =>
        place?.reading.warnings.add(sentence(`The column "${key.label.slice(0, 60)}" of ${nameOf(place)}`)),
    });
    const column: Column = {
      key: heading.key,
      label: heading.label ?? key.label,
      ...typing,
      unit: heading.unit ?? null,
    };
    if (column.type === "number" && column.unit === null)
      Object.assign(column, columnUnit(column, at, table));
    column.key = unique(column.key);
    return column;
  });
  dropRepeatedUnits(columns);
  return columns;
}

export function filledCells(rows: Row[], column: number): Json[] {
  return rows.map((row) => row[column] ?? null).filter((cell) => !isBlank(cell));
}

/** Digits alone are a time only under a key that says so: 1,500,000,000 may as well be bytes. */
export function isDateUnder(key: Meaning, cell: Json, order?: DateOrder): boolean {
  const isDigits = typeof cell === "number" || (typeof cell === "string" && !Number.isNaN(Number(cell)));
  return isDigits ? isEpochUnder(key, cell) : "iso" in readDate(cell, order);
}

function typeOf(evidence: Evidence): Typing {
  const { key, sample, all, nearby, warn } = evidence;
  if (sample.length === 0) return { type: "text" };
  const dates = dateTyping(evidence);
  if (dates) return dates;
  if (!sample.every(isScalar)) return { type: mostly(sample, isScalar) ? "text" : "nested" };
  if (sample.every((cell) => typeof cell === "boolean")) return { type: "boolean" };
  if (mostly(sample, isLink)) return { type: "link" };

  const numbers = areSerials(sample, key) ? null : readNumbers(key, sample, all, nearby);
  if (!numbers) return { type: areBadges(sample, key) ? "badge" : "text" };
  const { doubtful, decimal } = numbers;
  if (doubtful === undefined)
    return { type: "number", ...(decimal && { decimal }), ...(roundAlike(sample) && { exact: true }) };
  warn((name) => doubtWarning(name, doubtful));
  return { type: "text" };
}

function dateTyping({ key, sample, all, warn }: Evidence): Typing | null {
  const date_order = sample.some(hasYearLast) ? dateOrderOf(all()) : undefined;
  if (
    !date_order &&
    mostly(sample, hasYearLast) &&
    sample.some((cell) => readDate(cell).kind === "ambiguous")
  ) {
    warn(
      (name) =>
        `${name} has dates whose day and month could be either way round, so it is shown as text. Send dates like "2026-12-21".`,
    );
    return { type: "text" };
  }
  if (!mostly(sample, (cell) => isDateUnder(key, soleItem(cell), date_order))) return null;
  return { type: "date", ...(date_order && { date_order }) };
}

/** Long whole numbers, all of one length, under a key that names no quantity, are tracking numbers or the like. */
function areSerials(cells: Json[], key: Meaning): boolean {
  const { length } = String(cells[0]);
  return cells.every(
    (cell) => isLongCode(key, cell, cells.length > 1 ? 9 : 11) && String(cell).length === length,
  );
}

/** Whether two different numbers would look the same once shortened. */
function roundAlike(cells: Json[]): boolean {
  const long = new Set(
    cells.filter((cell): cell is number => typeof cell === "number" && String(cell).length > 11),
  );
  return new Set([...long].map((number) => formatSent(number))).size < long.size;
}

function areBadges(cells: Json[], key: Meaning): boolean {
  if (!cells.every((cell) => typeof cell === "string" && cell.length <= LONGEST_BADGE)) return false;
  const kinds = new Set(cells).size;
  return (
    kinds <= MOST_BADGES && (key.category || (!key.name && !key.identifier && kinds <= cells.length * 0.6))
  );
}
