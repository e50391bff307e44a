import { momentIn } from "@/core/values/cell";
import { currencyOf } from "@/core/values/currency";
import { soleItem, textOf } from "@/core/values/text";
import type { BlockOf, Column, ColumnRole, Row } from "@/core/view/blocks";
import { rankedColumns } from "@/core/view/column-roles";
import { meaningOf } from "@/core/view/shapes/keys";
import { NAME_KEYS } from "@/core/view/shapes/names";
import { gist } from "@/features/blocks/values/cell";
import { decimalsOf } from "@/features/blocks/values/decimals";
import { isShownAsWritten } from "@/features/blocks/values/sent-time";
import { formatToSecond } from "@/ui/time/format";

const MOST_COLUMNS = 60;

// Widths are estimated from the first rows, so that the server and the browser draw the same table.
const PAGE_PX = 924;
const PHONE_PX = 340;
/** What a name gives up by wrapping, so that a phone can show both a state and an amount. */
const SQUEEZE_PX = 40;
const CHARACTER_PX = 7.5;
const PADDING_PX = 36;
/** The least that a column of sentences takes on a page, and on a phone. */
const WRAPPED_PX = { page: 248, phone: 140 };
/** In characters. A figure further down may be far longer than those at the top, and must not be cut. */
const NARROWEST: Partial<Record<Column["type"], number>> = { number: 13, date: 17 };
const WIDEST = 44;
/** In characters: room for the sort arrow, or for the separators that a number gains. */
const SLACK = 3;
/** A4 within its margins, which is narrower than US Letter. */
const PAPER = { widthPx: 688, characterPx: 7, paddingPx: 12, wrappedPx: 180, leastZoom: 0.8 };

export interface LaidOutColumn extends Column {
  /** Its position as sent, by which rows, sorts and changes know it. */
  index: number;
  role: ColumnRole;
  /** In a long table, whose columns hold still while its rows scroll by. */
  width: number;
  decimals: number;
  /** Whether it lies within the page's width. Text beyond it keeps to one line. */
  isInSight: boolean;
  isOnPhone: boolean;
}

/** The columns to draw, in order. Unless `showsAll`, folded ones are left out. */
export function layOutColumns(block: BlockOf<"table">, showsAll: boolean): LaidOutColumn[] {
  const { columns, rows, column_roles: roles } = block;
  const characters = columns.map((column, index) => charactersOf(column, index, rows));
  const pixels = (index: number, widest = WRAPPED_PX.page): number =>
    Math.min((characters[index] ?? 0) * CHARACTER_PX + PADDING_PX, widest);

  const ranked = rankedColumns(roles);
  const unfolded = ranked.filter((index) => roles[index] !== "folded");
  const fitting = leadingThatFit(unfolded, pixels, PAGE_PX);
  const allFit = fitting.length === unfolded.length;
  const main = allFit
    ? inSentOrder(unfolded, block)
    : unfolded.filter(
        (index) => roles[index] !== "minor" || fitting.includes(index) || unfolded.length === ranked.length,
      );
  const order = (showsAll ? [...new Set([...main, ...ranked])] : main).slice(0, MOST_COLUMNS);

  // On a phone, the name and its values matter more than the labels beside the name, and money most.
  const naming = namingColumns(order, block);
  const values = unfolded.filter((index) => roles[index] !== "label" && !naming.includes(index));
  const amount = values.filter((index) => order.includes(index) && isMoney(columns[index])).slice(0, 1);
  const byNeed = [...new Set([...naming, ...amount, ...values, ...unfolded])];
  const onPhone = leadingThatFit(
    byNeed,
    (index) => pixels(index, WRAPPED_PX.phone),
    PHONE_PX + (amount.length > 0 && roles.includes("state") ? SQUEEZE_PX : 0),
    naming.length + 1,
  );

  return order.map((index) => {
    const column = columns[index] as Column;
    const fixed = Math.max(characters[index] ?? 0, NARROWEST[column.type] ?? 0) + SLACK;
    return {
      ...column,
      label: shortLabel(column, columns),
      index,
      role: roles[index] ?? "detail",
      width: Math.min(fixed, WIDEST) * CHARACTER_PX + PADDING_PX,
      decimals: column.type === "number" ? decimalsOf(rows, index, column.unit) : 0,
      isInSight: fitting.includes(index),
      isOnPhone: showsAll || onPhone.includes(index),
    };
  });
}

/** Some of a table's columns, which are drawn side by side. */
export interface Band {
  columns: LaidOutColumn[];
  /** How much it must shrink to fit across a sheet of paper. */
  zoom: number;
}

/** Paper cannot scroll, so the columns that do not fit follow in further bands, each led by those that name the row. */
export function layOutForPaper(block: BlockOf<"table">): Band[] {
  const all = layOutColumns(block, true).map((column) => ({ ...column, isInSight: true }));
  const pixels = all.map((column) => {
    // A heading wraps between its words.
    const [longestWord = ""] = column.label.split(" ").sort((a, b) => b.length - a.length);
    const characters = charactersOf({ ...column, label: longestWord }, column.index, block.rows);
    return Math.min((characters + 1) * PAPER.characterPx + PAPER.paddingPx, PAPER.wrappedPx);
  });
  const widthOf = (columns: LaidOutColumn[]): number =>
    columns.reduce((sum, column) => sum + (pixels[all.indexOf(column)] ?? 0), 0);

  const naming = namingColumns(
    all.map(({ index }) => index),
    block,
  );
  const names = all.filter(({ index }) => naming.includes(index));
  const bands: LaidOutColumn[][] = [[]];
  for (const column of all) {
    const band = bands.at(-1) as LaidOutColumn[];
    if (widthOf([...band, column]) * PAPER.leastZoom <= PAPER.widthPx) band.push(column);
    else bands.push([...new Set([...names, column])]);
  }
  return bands.map((columns) => ({ columns, zoom: Math.min(1, PAPER.widthPx / widthOf(columns)) }));
}

/** A table that fits keeps its sender's order, except that no value comes ahead of the row's name. */
function inSentOrder(indexes: number[], { column_roles: roles, columns }: BlockOf<"table">): number[] {
  const sent = indexes.toSorted((a, b) => a - b);
  const name = roles.indexOf("name");
  const first = sent.findIndex(
    (index) => index === name || !(roles[index] === "label" || columns[index]?.type === "date"),
  );
  return name < 0 ? sent : sent.filter((index) => index !== name).toSpliced(first, 0, name);
}

/** The first column. If that is a date which rows share, then also the text that tells them apart. */
function namingColumns(order: number[], { columns, rows }: BlockOf<"table">): number[] {
  const [first, ...rest] = order;
  if (first === undefined) return [];
  const kinds = (indexes: number[]): number =>
    new Set(rows.map((row) => JSON.stringify(indexes.map((index) => row[index])))).size;
  if (columns[first]?.type !== "date") return [first];
  const isText = (index: number): boolean =>
    columns[index]?.type === "text" || columns[index]?.type === "badge";
  const second = rest.find((index) => isText(index) && kinds([first, index]) > kinds([first]));
  return second === undefined ? [first] : [first, second];
}

function isMoney(column: Column | undefined): boolean {
  return currencyOf(column?.unit ?? null) !== null || column?.unit_column !== undefined;
}

/** At least `fewest`, as a name says little without a value. */
function leadingThatFit(
  indexes: number[],
  pixels: (index: number) => number,
  room: number,
  fewest = 2,
): number[] {
  let left = room;
  const end = indexes.findIndex((index) => (left -= pixels(index)) < 0);
  return end < 0 ? indexes : indexes.slice(0, Math.max(fewest, end));
}

function charactersOf(column: Column, index: number, rows: Row[]): number {
  const lengths = rows.map(({ [index]: cell = null }) => {
    const moment = momentIn(column, cell);
    if (!moment) return gist(cell).length + (column.unit?.length ?? 0);
    const sent = textOf(soleItem(cell));
    return isShownAsWritten(sent, moment) ? sent.length : formatToSecond(moment.iso, "utc").length - 1;
  });
  return Math.max(Math.min(column.label.length, WIDEST), ...lengths);
}

/** "Owner" for `owner.name`. */
function shortLabel({ key, label }: Column, columns: Column[]): string {
  const leaf = meaningOf(key.slice(key.lastIndexOf(".") + 1)).snake;
  const ending = ` ${leaf.replaceAll("_", " ")}`;
  const isName = key.includes(".") && NAME_KEYS.includes(leaf) && /name|login/.test(leaf);
  if (!isName || !label.toLowerCase().endsWith(ending)) return label;
  const short = label.slice(0, -ending.length);
  const isAlike = (other: Column): boolean =>
    other.key !== key &&
    (other.label === short || (other.label.startsWith(`${short} `) && /name$|login$/.test(other.label)));
  return columns.some(isAlike) ? label : short;
}
