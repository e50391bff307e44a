import { isBlank, textOf } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import { countsRows, describesRun, hasRole, holdsSerials, isCheckTime, ranksRows } from "./column-roles";
import { hashOf, HASHES, sampleOf } from "./hash";
import { columnName, type RowKey, type Table } from "./table";

/** One way to identify a table's rows. Its size does not depend on the table's. */
export interface KeyOption {
  key: RowKey;
  /** `sent` was named by the sender, `generated` may be made afresh on each run, and `counter` is 1, 2, 3. */
  kind: "sent" | "generated" | "counter" | "ownName" | "other";
  /** False where too many of its cells are blank or repeated. */
  identifies: boolean;
  sample: number[];
  /** Where the sampled rows stand, in a table that has a counter. */
  places?: number[];
}

const MAX_SINGLES = 4;
const MAX_PARTS = 4;
/** The shares of rows that may be blank or repeated in a key that fits well, and in one that fits at all. */
const [FEW_REPEATS, SOME_REPEATS] = [0.1, 0.25];
const SERIAL = /^(\D{0,12})\d{1,12}$/;

interface Candidate {
  indexes: number[];
  hashes: number[];
  repeats: number;
}

/** The ways to identify this table's rows, the best first. */
export function keyOptionsOf(table: Table): KeyOption[] {
  const { columns, rows } = table;
  const measure = measurer(table);
  if (table.key !== null)
    return [{ ...optionOf(table, measure([table.key])), kind: "sent", identifies: true }];

  const counter = columns.findIndex((column, at) => countsRows(column, at, rows));
  const serial = columns.findIndex((column, at) => holdsSerials(column, at, rows));
  // A status or a score is never offered: in a short table it is often unique by chance.
  const labels = [...columns.entries()].filter(
    ([at, column]) => at !== counter && (at === serial || isLabel(column)) && !ranksRows(column, at, rows),
  );
  const singles = labels
    .map(([at, column], order) => ({ at, rank: at === serial ? 1 : rankOf(column, order === 0) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_SINGLES)
    .map(({ at }) => measure([at]));

  const fitsWell = ({ repeats }: Candidate): boolean => repeats <= rows.length * FEW_REPEATS;
  const combined: Candidate[] = [];
  if (!singles.some(fitsWell)) {
    const parts = labels
      .filter(([, column]) => !hasRole(column, "prose"))
      .slice(0, 2 * MAX_PARTS)
      .flatMap(([at]) => (measure([at]).repeats < rows.length - 1 ? [at] : []));
    for (let size = 2; size <= Math.min(parts.length, MAX_PARTS) && !combined.some(fitsWell); size++)
      combined.push(measure(parts.slice(0, size)));
  }

  const likely = [...singles, ...combined].sort((a, b) => Number(fitsWell(b)) - Number(fitsWell(a)));
  const otherText = labels.find(([at, { type }]) => type === "text" && !singles.includes(measure([at])));
  const lastResorts = [otherText?.[0] ?? -1, counter].filter((at) => at >= 0).map((at) => measure([at]));
  const options = [...likely, ...lastResorts].map((candidate) => optionOf(table, candidate, counter));
  if (options.some(({ identifies }) => identifies)) return options;

  const sample = sampleOf(rows.map((row) => hashOf(row.map(textOf).join())));
  return [...options, { key: [], kind: "other", identifies: true, sample }];
}

function isLabel(column: Column): boolean {
  if (isCheckTime(column) || hasRole(column, "state")) return false;
  if (hasRole(column, "identifier") || hasRole(column, "ownIdentifier")) return true;
  return ["text", "link", "badge", "date"].includes(column.type) || hasRole(column, "period");
}

/** How likely a column is to identify rows on its own. Lower is likelier. */
function rankOf(column: Column, isFirst: boolean): number {
  const isIdentifier = hasRole(column, "identifier");
  const isParty = hasRole(column, "party");
  if (hasRole(column, "ownIdentifier")) return columnName(column).includes(" ") ? 1 : 0;
  if (hasRole(column, "attribute")) return isFirst ? 9 : Infinity;
  if (isIdentifier && describesRun(column)) return 8;
  if (isFirst && !isParty && (column.type === "text" || isIdentifier)) return 2;
  if (column.type !== "date" && hasRole(column, "workItem")) return columnName(column) === "name" ? 3 : 4;
  if (isParty) return isFirst ? 5 : 8;
  if (column.type !== "date" && hasRole(column, "name")) return 6;
  return isIdentifier ? 7 : isFirst ? 9 : Infinity;
}

/** Returns a function that hashes each row by some columns, and counts the rows that this fails to tell apart. */
function measurer({ columns, rows }: Table): (indexes: number[]) => Candidate {
  const known = new Map<string, Candidate>();
  const textAt = (row: Row, at: number): string =>
    isBlank(row[at] ?? null) ? "" : textOf(row[at] ?? null).trim();
  const blank = hashOf("");

  function measure(indexes: number[]): Candidate {
    // Sorted by name, so that the order of the columns does not alter a row's hash.
    const parts = indexes.toSorted((a, b) => ((columns[a]?.key ?? "") < (columns[b]?.key ?? "") ? -1 : 1));
    const hashes = rows.map((row) =>
      parts.reduce((hash, at) => (hash * 31 + hashOf(textAt(row, at).toLowerCase())) % HASHES, 0),
    );
    const distinct = new Set(hashes);
    distinct.delete(blank);
    return { indexes, hashes, repeats: rows.length - distinct.size };
  }
  return (indexes) => {
    const candidate = known.get(indexes.join()) ?? measure(indexes);
    known.set(indexes.join(), candidate);
    return candidate;
  };
}

function optionOf(
  { columns, rows }: Table,
  { indexes, hashes, repeats }: Candidate,
  counter = -1,
): KeyOption {
  const used = indexes.flatMap((at) => columns[at] ?? []);
  const sample = sampleOf(hashes);
  return {
    key: used.map(columnName),
    kind: indexes[0] === counter ? "counter" : kindOf(used, indexes[0] ?? 0, rows),
    identifies: repeats <= Math.max(rows.length > 2 ? 1 : 0, rows.length * SOME_REPEATS),
    sample,
    ...(counter >= 0 && { places: sample.map((hash) => hashes.indexOf(hash)) }),
  };
}

function kindOf([column, ...others]: Column[], at: number, rows: Row[]): KeyOption["kind"] {
  if (!column || others.length > 0) return "other";
  if (column.type === "date") return "generated";
  if (!hasRole(column, "identifier")) return hasRole(column, "ownName") ? "ownName" : "other";
  // 48260 and OPS-12 come from a register that lasts, where a new number is a new thing.
  const prefixes = new Set(rows.slice(0, 20).map((row) => SERIAL.exec(textOf(row[at] ?? null))?.[1]));
  return prefixes.size === 1 && !prefixes.has(undefined) ? "other" : "generated";
}
