import type { Json } from "@/core/json/value";
import { withoutRepeatedHeading } from "@/core/text/repeated-heading";
import { cellText, momentIn } from "@/core/values/cell";
import { labelOf } from "@/core/values/label";
import { clip, isBlank, isScalar, textOf } from "@/core/values/text";
import { tileWording } from "@/core/values/tile-text";
import type { Column, Row, TimelineEvent } from "@/core/view/blocks";
import { columnRoles, rankedColumns } from "@/core/view/column-roles";
import { markdownParts } from "@/core/view/markdown-parts";
import { leadingRows } from "@/core/view/preview";
import { displayName } from "@/core/view/shapes/names";
import type { View, WholeBlock, WholeBlockOf } from "@/core/view/view";
import { startOf } from "./fit";
import { partsOfMarkdown } from "./from-markdown";
import { CUT_SHORT, type ListItem, MOST_CONTENT, type Part, type PartOf, withRest } from "./message";
import { describeMoment } from "./times";

const MOST = { numbers: 12, rows: 10, columns: 6, facts: 20, label: 80, value: 1000, json: 1200 };

/** A short list is sent whole. */
const countShown = ({ length }: unknown[]): number => (length <= 2 * MOST.rows ? length : MOST.rows);

/** A report's content, in the page's order: its numbers, the first rows of each table, and its text. */
export function partsOfView({ blocks }: View): Part[] {
  const parts: Part[] = [];
  let size = 0;
  for (const piece of piecesOf(blocks)) {
    if (size > MOST_CONTENT) return startOf([...parts, CUT_SHORT], MOST_CONTENT);
    const some = typeof piece === "string" ? partsOfMarkdown(piece) : piece;
    parts.push(...some);
    // Markdown may be long and yield little.
    size += Math.max(JSON.stringify(some).length, piece.length);
  }
  return startOf(parts, MOST_CONTENT);
}

/** Parts, or Markdown still to be parsed. They come a few at a time, so that no more of a long report is read than can be sent. */
function* piecesOf(blocks: WholeBlock[]): Generator<Part[] | string> {
  let lastTitle: string | null = null;
  for (const block of blocks) {
    // A chart is left to the table that follows it.
    if (block.kind === "chart") continue;
    // Without a heading of its own, an untitled block would read as part of the section above it.
    if (block.title !== lastTitle) yield [{ kind: "heading", text: clip(block.title ?? "Also", MOST.label) }];
    lastTitle = block.title;
    if (block.kind !== "markdown") yield partsOf(block);
    else yield* markdownParts(withoutRepeatedHeading(block.text, block.title));
  }
}

function partsOf(block: WholeBlockOf<"kpi" | "table" | "timeline" | "facts" | "json">): Part[] {
  switch (block.kind) {
    case "kpi": {
      const items = block.tiles.slice(0, MOST.numbers).map((tile) => ({
        label: clip(tile.label, MOST.label),
        value: clip(tileWording(tile) ?? "–", MOST.label),
        note: tile.note && clip(tile.note, MOST.value),
      }));
      return withRest({ kind: "numbers", items }, block.tiles.length, "number");
    }
    case "table":
      return withRest(tableOf(block), block.rows.length, "row");
    case "timeline":
      return withRest(
        { kind: "list", items: block.events.slice(0, countShown(block.events)).map(eventItem) },
        block.events.length,
        "event",
      );
    case "facts": {
      const items = block.items
        .slice(0, MOST.facts)
        .map(({ label, value, time }) =>
          labelled(`${label}:`, time ? describeMoment(time) : valueText(value)),
        );
      return withRest({ kind: "list", items }, block.items.length, "field");
    }
    case "json": {
      const compact = JSON.stringify(block.value);
      if (compact.length > MOST.json) return [{ kind: "code", text: clip(compact, MOST.json) }, CUT_SHORT];
      return [{ kind: "code", text: JSON.stringify(block.value, null, 2) }];
    }
  }
}

function tableOf(table: WholeBlockOf<"table">): PartOf<"table"> {
  const count = countShown(table.rows);
  const roles = columnRoles(table);
  const ranked = rankedColumns(roles);
  const telling = ranked.filter((at) => roles[at] !== "folded");
  const isName = (at: number): number => Number(roles[at] === "name");
  const shown = telling
    .slice(0, MOST.columns)
    .sort((a, b) => isName(b) - isName(a) || a - b)
    .map((at) => ({ at, column: table.columns[at] as Column }));
  return {
    kind: "table",
    columns: shown.map(({ column }) => ({
      label: clip(column.label, MOST.label),
      isNumeric: column.type === "number",
    })),
    items: leadingRows(table, count)
      .slice(0, count)
      .map((row) => shown.map(({ at, column }) => cellOf(column, row, at))),
  };
}

function cellOf(column: Column, row: Row, at: number): string {
  const cell = row[at] ?? null;
  // Nobody reads an epoch. Any other date stays as it was written.
  const moment = /^\d{9,}(?:\.\d+)?$/.test(textOf(cell)) && momentIn(column, cell);
  if (moment) return describeMoment(moment.iso);
  return valueText(isScalar(cell) && column.type === "number" ? cellText(column, cell, row) : cell);
}

function valueText(value: Json): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return clip(displayName(value) ?? textOf(value), MOST.value);
}

function eventItem({ ts, written, label, detail, in_label }: TimelineEvent): ListItem {
  const details = isScalar(detail)
    ? [textOf(detail)]
    : Object.entries(detail)
        .filter(([key, value]) => !in_label?.includes(key) && !isBlank(value))
        .slice(0, MOST.columns)
        .map(([key, value]) => `${labelOf(key)}: ${valueText(value)}`);
  const said = [label, details.join(" · ")].filter(Boolean).join(" — ");
  return labelled(written ?? (ts ? describeMoment(ts) : "Undated"), clip(said, MOST.value));
}

function labelled(label: string, text: string): ListItem {
  return {
    marker: "•",
    depth: 0,
    spans: [{ text: clip(label, MOST.label), style: "bold" }, { text: ` ${text}` }],
  };
}
