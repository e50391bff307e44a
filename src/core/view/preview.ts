import type { Json } from "@/core/json/value";
import { withUnicodeDecoded } from "@/core/text/escapes";
import { withoutRepeatedHeading } from "@/core/text/repeated-heading";
import { cellText, momentIn } from "@/core/values/cell";
import { clip, isScalar, textOf } from "@/core/values/text";
import type { Column, Row, Tile } from "./blocks";
import { isEmpty } from "./build";
import { columnRoles, rankedColumns } from "./column-roles";
import { keysOf } from "./json-size";
import { openingTable, plainStart, plainValue } from "./markdown-start";
import { metricLabel } from "./metric-label";
import type { Preview } from "./preview-schema";
import { columnsOf } from "./shapes/columns";
import { displayName } from "./shapes/names";
import { TITLE_SEPARATOR } from "./shapes/place";
import type { View, WholeBlock, WholeBlockOf } from "./view";

const MOST_BYTES = 1000;
/** Columns are ranked by this many rows, which keeps filing quick. */
const PREVIEW_SAMPLE = 10;

/** Tried in turn until one fits. */
const SIZES = [
  { tiles: 6, columns: 4, rows: 3, label: 40, line: 100, text: 280 },
  { tiles: 4, columns: 3, rows: 3, label: 28, line: 70, text: 200 },
  { tiles: 3, columns: 2, rows: 2, label: 16, line: 40, text: 100 },
  { tiles: 1, columns: 1, rows: 1, label: 12, line: 24, text: 60 },
];
type Size = (typeof SIZES)[number];

const encoder = new TextEncoder();
const scratch = new Uint8Array(MOST_BYTES);

/** The first tiles, and the start of the first table, timeline or text. It is shown under `title`. */
export function previewOf({ blocks, shaped }: View, title: string | null = null): Preview {
  const shown = blocks.length === 1 && blocks[0]?.kind === "json" ? shaped : blocks;
  const tiles = shown.flatMap((block) => (block.kind === "kpi" ? firstTiles(block) : []));
  const bodies = shown.filter(({ kind }) => kind === "table" || kind === "timeline" || kind === "markdown");
  const body =
    bodies.find((block) => !isEmpty(block)) ?? (tiles.length > 0 ? undefined : (bodies[0] ?? shown[0]));

  for (const size of SIZES) {
    const preview = body ? startOf(body, size, title) : {};
    if (tiles.length > 0) {
      preview.tiles = tiles.slice(0, size.tiles).map(({ label, value, unit, text }) => ({
        label: clip(label, size.label),
        ...(text !== undefined && { text }),
        value: typeof value === "string" ? clip(value, size.label) : value,
        unit: unit && clip(unit, 12),
      }));
    }
    const json = JSON.stringify(preview);
    if (encoder.encodeInto(json, scratch).read === json.length) return preview;
  }
  return {};
}

/** A preview has no titles, so a label such as "Current" says what it lies under. */
function firstTiles({ title, tiles }: WholeBlockOf<"kpi">): Tile[] {
  const under = title?.split(TITLE_SEPARATOR).at(-1);
  const first = tiles.slice(0, 6);
  return under ? first.map((tile) => ({ ...tile, label: metricLabel(under, tile.label) })) : first;
}

function startOf(block: WholeBlock, size: Size, title: string | null): Preview {
  switch (block.kind) {
    case "table":
      return { table: topOf(block.columns, leadingRows(block, size.rows), block.rows.length, size) };
    case "timeline": {
      const events = block.events.slice(0, size.rows).map(({ ts, written, label }) => ({
        ts,
        ...(written && { written }),
        label: plainValue(label, size.line),
      }));
      return { timeline: { events, event_count: block.events.length } };
    }
    case "markdown": {
      const opening = openingTable(block.text, size.rows);
      if (!opening)
        return {
          text: clip(plainStart(withoutRepeatedHeading(block.text, title), size.text * 3), size.text),
        };
      return { table: topOf(columnsOf(opening.grid), opening.grid.rows, opening.rowCount, size) };
    }
    case "facts": {
      const lines = block.items
        .slice(0, 4)
        .map(
          ({ label, value, time }) =>
            `${clip(label, size.label)}: ${textOf(brief(time ?? value, size.line))}`,
        );
      return { text: clip(withUnicodeDecoded(lines.join("\n")), size.text) };
    }
    case "json":
      return { text: textOf(brief(block.value, size.text)) };
    default:
      return {};
  }
}

/** Of numbers by date, the news is in the latest. */
export function leadingRows({ columns, rows }: WholeBlockOf<"table">, count: number): Row[] {
  const isByDate = columns.every(({ type }, at) => type === (at === 0 ? "date" : "number"));
  const timeOf = (row?: Row): number => (columns[0] && momentIn(columns[0], row?.[0] ?? null)?.ms) ?? NaN;
  return isByDate && timeOf(rows[0]) < timeOf(rows.at(-1)) ? rows.slice(-count).reverse() : rows;
}

function topOf(columns: Column[], rows: Row[], row_count: number, size: Size): Preview["table"] {
  const roles = columnRoles({ columns, rows: rows.slice(0, PREVIEW_SAMPLE) });
  const all = rankedColumns(roles).map((at): [number, Column] => [at, columns[at] as Column]);
  const telling = all.filter(
    ([at, { type }]) =>
      roles[at] === "state" || (roles[at] !== "folded" && type !== "link" && type !== "nested"),
  );
  const isName = (at: number): number => Number(roles[at] === "name");
  const shown = (telling.length > 0 ? telling : all)
    .slice(0, size.columns)
    .sort(([a], [b]) => isName(b) - isName(a) || a - b);
  return {
    columns: shown.map(([, { key, label, type, unit, unit_column, decimal, date_order }]) => ({
      key: clip(key, size.label),
      label: clip(label, size.label),
      type,
      unit: unit_column === undefined ? unit && clip(unit, 12) : null,
      ...(decimal && { decimal }),
      ...(date_order && { date_order }),
    })),
    rows: rows
      .slice(0, size.rows)
      .map((row) => shown.map(([at, column]) => brief(previewCell(column, row, at), size.label))),
    row_count,
  };
}

/** The column that gives a row's currency may not be in the preview, so such a cell goes as text, with its unit. */
function previewCell(column: Column, row: Row, at: number): Json {
  return column.unit_column === undefined ? (row[at] ?? null) : cellText(column, row[at] ?? null, row);
}

function brief(value: Json, length: number): Json {
  if (isScalar(value)) return typeof value === "string" ? plainValue(value, length) : value;
  const name = displayName(value);
  if (name !== null) return clip(name, length);
  const items = Array.isArray(value) ? value : keysOf(value);
  return clip(
    items
      .slice(0, 10)
      .map((item) => (isScalar(item) ? clip(String(item), length) : "…"))
      .join(", "),
    length,
  );
}
