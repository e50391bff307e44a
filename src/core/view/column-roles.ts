import type { Json } from "@/core/json/value";
import { isScalar, textOf } from "@/core/values/text";
import type { Column, ColumnRole, Row } from "./blocks";
import { isMachineLink, isOpaque } from "./machine-values";
import { isWrapper } from "./shapes/column-labels";
import { isEmptyValue, mostly, sampleOf } from "./shapes/grid";
import { meaningOf } from "./shapes/keys";
import { displayName, NAME_KEYS } from "./shapes/names";
import { toneOfState } from "./shapes/states";

/** A column as the rules below see it. */
interface Profile {
  column: Column;
  /** The last key of its path, in snake_case. */
  leaf: string;
  /** The object that it was spread from, wrappers aside. Empty for a field of the row itself. */
  owner: string;
  /** A sample of its filled cells, with objects as their names. */
  cells: Json[];
}

const ROW_NAMES = ["title", "name", "display_name", "summary", "subject", "headline", "label", "full_name"];
const STATE =
  /(?:status|state|stage|severity|priority|health|phase|outcome|conclusion|verdict|impact)$|^level$/;
const MESSAGE = /(?:^|_)(?:messages?|msg|errors?|reason)$/;
const CODE = /(?:^|_)(?:id|key|identifier|number|sku|ref|code|file|path|filename)$/;
/** Where something lies, or what was asked for, rather than what was found. */
const BOOKKEEPING =
  /^(?:col|column|offset|(?:worker_)?index|(?:resource|api)_version)$|^end_(?:line|col)|^expected_status$/;
const MOST_LABELS = 2;

/** What each column is to a reader. It decides only how the table is shown. */
export function columnRoles({ columns, rows }: { columns: Column[]; rows: Row[] }): ColumnRole[] {
  if (rows.length === 0) return columns.map(() => "detail");
  const sample = sampleOf(rows);
  const profiles = columns.map((column, at) => profileOf(column, at, sample, rows));
  const described = new Set(
    profiles.flatMap(({ leaf, owner }) => (owner && NAME_KEYS.includes(leaf) ? owner : [])),
  );
  const roles = profiles.map((profile) => roleOf(profile, described.has(profile.owner), sample.length));

  const name = nameColumn(profiles, roles);
  if (name >= 0) roles[name] = "name";
  for (const [at, profile] of profiles.entries())
    if (roles[at] === "detail" && repeatsName(profile, profiles[name])) roles[at] = "minor";
  // The text and codes ahead of the name, such as a file or a ticket's key, say which one is meant.
  const labels = profiles.flatMap(({ column, leaf, owner }, at) => {
    const isText = column.type === "text" || column.type === "badge";
    return roles[at] === "detail" && isText && !owner && (at < name || CODE.test(leaf)) ? at : [];
  });
  const codes = labels.filter((at) => CODE.test(profiles[at]?.leaf ?? ""));
  const chosen = new Set([...labels.slice(0, 1), ...codes, ...labels]);
  for (const at of [...chosen].slice(0, MOST_LABELS)) roles[at] = "label";
  for (const { unit_column: at } of columns) if (at !== undefined) roles[at] = "detail";
  return roles.every((role) => role === "folded") ? roles.map(() => "detail") : roles;
}

/** A `full_name` that only adds a few words to the `title`. */
function repeatsName({ leaf, cells }: Profile, name: Profile | undefined): boolean {
  if (!/(?:name|title)$/.test(leaf) || name?.cells.length !== cells.length) return false;
  return cells.every((cell, at) => textOf(cell).endsWith(textOf(name.cells[at] ?? null)));
}

function profileOf(column: Column, at: number, sample: Row[], rows: Row[]): Profile {
  const isFilled = (row: Row): boolean => !isEmptyValue(row[at]);
  const filled = sample.filter(isFilled);
  // A column is empty only if no row fills it, in the sample or out of it.
  const cells = (filled.length > 0 ? filled : [rows.find(isFilled) ?? []])
    .map(({ [at]: cell = null }) => displayName(cell) ?? cell)
    .filter((cell) => cell !== null);
  const path = column.key.split(".");
  const leaf = meaningOf(path.pop() ?? "").snake;
  return { column, leaf, owner: path.filter((key) => !isWrapper(key)).join("."), cells };
}

/** `isOfNamed`: it is a field of an object that has a name, such as the row's author. */
function roleOf({ column, leaf, cells }: Profile, isOfNamed: boolean, rowCount: number): ColumnRole {
  if (cells.length === 0) return "folded";
  if (mostly(cells, (cell) => isMachineLink(leaf, cell) || isOpaque(leaf, cell))) return "folded";
  if (BOOKKEEPING.test(leaf)) return "minor";
  const isWord = (cell: Json): cell is string => typeof cell === "string" && cell.length <= 24;
  const namesState =
    STATE.test(leaf) ||
    (isOfNamed && leaf === "name" && STATE.test(meaningOf(column.key).snake.slice(0, -5)));
  if (column.type !== "number" && column.type !== "date" && cells.every(isWord)) {
    if (namesState || mostly(cells, (cell) => toneOfState(cell) !== null)) return "state";
  }
  if (column.type === "boolean" && /^(?:ok|success|passed|healthy|ready)$/.test(leaf)) return "state";
  if (isOfNamed && !NAME_KEYS.includes(leaf) && column.type !== "number") return "minor";
  if (column.type !== "number" && MESSAGE.test(leaf) && cells.some((cell) => textOf(cell).includes(" ")))
    return "message";
  if (cells.length > Math.max(1, rowCount / 2) && cells.every((cell) => cell === cells[0])) return "minor";
  if (column.type === "number") return cells.every((cell) => cell === 0) ? "minor" : "number";
  const isLong = (cell: Json): boolean => typeof cell === "string" && cell.length > 200;
  return mostly(cells, isLong) || mostly(cells, (cell) => !isScalar(cell) && !Array.isArray(cell))
    ? "minor"
    : "detail";
}

/** The column whose key says that it names the row, or else the first that holds text or dates. */
function nameColumn(profiles: Profile[], roles: ColumnRole[]): number {
  const first = (passes: (profile: Profile, role?: ColumnRole) => boolean): number =>
    profiles.findIndex((profile, at) => passes(profile, roles[at]));
  const isText = ({ column, cells }: Profile): boolean =>
    cells.length > 0 && (column.type === "text" || column.type === "badge");
  const found = [
    ...ROW_NAMES.map((name) =>
      first((each, role) => isText(each) && role !== "folded" && !each.owner && each.leaf === name),
    ),
    first(
      (each, role) =>
        role === "detail" &&
        (each.column.type === "date" || isText(each)) &&
        each === profiles[0] &&
        !CODE.test(each.leaf),
    ),
    first((each, role) => role === "detail" && isText(each) && /(?:name|title)$/.test(each.leaf)),
    first((each, role) => role === "detail" && isText(each) && each.leaf !== "id"),
    first((each, role) => role === "message" || (role === "detail" && each.column.type !== "nested")),
    first((each) => isText(each) || each.column.type === "link"),
  ];
  return found.find((at) => at >= 0) ?? -1;
}

const RANKS: ColumnRole[] = ["name", "label", "state", "message", "number", "detail", "minor", "folded"];

/** The columns' indexes, the most telling first. Columns of one role keep the order they were sent in. */
export function rankedColumns(roles: ColumnRole[]): number[] {
  const ranks = roles.map((role) => RANKS.indexOf(role));
  return [...roles.keys()].sort((a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0));
}
