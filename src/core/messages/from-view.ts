import type { Json } from "@/core/json/value";
import { cellText, momentIn } from "@/core/values/cell";
import { formatNumber } from "@/core/values/format";
import { clip, isScalar, textOf } from "@/core/values/text";
import { tileWording } from "@/core/values/tile-text";
import type { Column, Row, TimelineEvent } from "@/core/view/blocks";
import { columnRoles, rankedColumns } from "@/core/view/column-roles";
import { markdownParts } from "@/core/view/markdown-parts";
import { leadingRows } from "@/core/view/preview";
import { displayName } from "@/core/view/shapes/names";
import type { View, WholeBlock, WholeBlockOf } from "@/core/view/view";
import { startOf } from "./fit";
import { partsOfMarkdown } from "./from-markdown";
import { CUT_SHORT, type ListItem, paragraph, type Part } from "./message";
import { describeMoment } from "./times";

const MOST = { numbers: 12, rows: 10, columns: 6, facts: 20, label: 80, value: 1000, json: 1200 };
/** As JSON. A mail holds a little less. */
const MOST_CHARACTERS = 80_000;

/** A report's content, in the page's order: its numbers, the first rows of each table, and its text. */
export function partsOfView({ blocks }: View): Part[] {
  const parts: Part[] = [];
  let size = 0;
  for (const some of partsOfBlocks(blocks)) {
    parts.push(...some);
    if ((size += JSON.stringify(some).length) > MOST_CHARACTERS) break;
  }
  return startOf(parts, MOST_CHARACTERS);
}

/** A little at a time, so that no more of a long report is read than can be sent. */
function* partsOfBlocks(blocks: WholeBlock[]): Generator<Part[]> {
  let lastTitle: string | null = null;
  for (const block of blocks) {
    // A chart is left to the table that follows it.
    if (block.kind === "chart") continue;
    // Without a heading of its own, an untitled block would read as part of the section above it.
    if (block.title !== lastTitle) yield [{ kind: "heading", text: clip(block.title ?? "Also", MOST.label) }];
    lastTitle = block.title;
    if (block.kind !== "markdown") yield partsOf(block);
    else for (const text of markdownParts(block.text)) yield partsOfMarkdown(text);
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
        { kind: "list", items: block.events.slice(0, MOST.rows).map(eventItem) },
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

function withRest(part: Extract<Part, { items: unknown }>, total: number, noun: string): Part[] {
  if (total === 0) return [paragraph("None.", "quiet")];
  const more = total - part.items.length;
  if (more === 0) return [part];
  return [part, paragraph(`…and ${formatNumber(more)} more ${noun}${more === 1 ? "" : "s"}`, "quiet")];
}

function tableOf(table: WholeBlockOf<"table">): Extract<Part, { kind: "table" }> {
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
    items: leadingRows(table, MOST.rows)
      .slice(0, MOST.rows)
      .map((row) => shown.map(({ at, column }) => cellOf(column, row, at))),
  };
}

function cellOf(column: Column, row: Row, at: number): string {
  const cell = row[at] ?? null;
  const moment = typeof cell === "number" ? momentIn(column, cell) : null;
  if (moment) return describeMoment(moment.iso);
  return valueText(isScalar(cell) && column.type === "number" ? cellText(column, cell, row) : cell);
}

function valueText(value: Json): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return clip(displayName(value) ?? textOf(value), MOST.value);
}

function eventItem({ ts, written, label, detail }: TimelineEvent): ListItem {
  const said = typeof detail === "string" && detail !== "" ? `${label} — ${detail}` : label;
  return labelled(written ?? (ts ? describeMoment(ts) : "Undated"), clip(said, MOST.value));
}

function labelled(label: string, text: string): ListItem {
  return {
    marker: "•",
    depth: 0,
    spans: [{ text: clip(label, MOST.label), style: "bold" }, { text: ` ${text}` }],
  };
}
