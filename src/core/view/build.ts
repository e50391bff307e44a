import { isJsonObject, type Json } from "@/core/json/value";
import { namespaceOf } from "@/core/report/type";
import { hintOf, type DisplayHint } from "@/core/report/vocabulary";
import type { Tile } from "./blocks";
import { keysOf, jsonSize } from "./json-size";
import { charted } from "./shapes/grid-blocks";
import { rootPlace } from "./shapes/place";
import { readValue } from "./shapes/read";
import { uniqueNamer } from "./unique";
import type { View, ViewSource, WholeBlock } from "./view";

const PREFIXES = new Map<string, DisplayHint>([
  ["prospector", "table"],
  ["recon", "timeline"],
  ["ops", "kpi"],
  ["kb-agent", "markdown"],
  ["chief-of-staff", "markdown"],
  ["custom", "json"],
]);

const EXAMPLES = {
  table: 'a list of objects, such as {"leads": [{"name": "Alder", "score": 91}]}',
  kpi: 'named numbers, such as {"errors": 3, "uptime": "99.9%"}',
  markdown: 'text, such as {"markdown": "# Heading"}',
  timeline: 'events with times, such as {"events": [{"ts": "2026-12-21T09:30:00Z", "label": "Deployed"}]}',
  chart: 'rows with a date or category and a number, such as [{"day": "2026-12-21", "signups": 12}]',
};

/** Titles, tiles, facts and columns are not paged, so together they must stay small. */
const MOST_UNPAGED = 256_000;

interface Pass {
  blocks: WholeBlock[];
  warnings: string[];
}

export function buildView({ report_type, display_hint, payload }: ViewSource): View {
  const { content, ownHint } = withoutHint(payload);
  const hint = display_hint ?? ownHint;
  const prefers = hint ?? PREFIXES.get(namespaceOf(report_type)) ?? null;
  const byShape = read(content, null, false);
  const shaped = byShape.blocks;
  const tree: WholeBlock[] = [{ id: "json", title: null, kind: "json", value: payload }];
  if (prefers === "json") return { blocks: tree, shaped, warnings: [] };

  const { blocks, warnings } = prefers === null ? byShape : follow(prefers, hint !== null, content, byShape);
  if (isUnwieldy(blocks)) {
    const warning =
      "payload has too many fields, or keys too long, to lay out, so it is shown as JSON. Send long content as a list of rows or as text.";
    return { blocks: tree, shaped, warnings: [warning] };
  }
  const ordered = inOrder(blocks, prefers);
  if (hint !== null && prefers !== null && !blocks.some(({ kind }) => kind === hint)) {
    warnings.push(
      `display_hint "${hint}" fits nothing in the payload, so it is shown as ${ordered[0]?.kind}. For that view, send ${EXAMPLES[prefers]}.`,
    );
  }
  return { blocks: ordered, shaped, warnings };
}

/** A payload's own `display_hint` is an instruction, not content. */
function withoutHint(payload: Json): { content: Json; ownHint: DisplayHint | null } {
  const ownHint = isJsonObject(payload) && hintOf(payload.display_hint);
  if (!ownHint || !isJsonObject(payload) || keysOf(payload).length === 1)
    return { content: payload, ownHint: null };
  const { display_hint, ...content } = payload;
  return { content, ownHint };
}

function read(content: Json, prefers: DisplayHint | null, insists: boolean): Pass {
  const root = rootPlace(prefers, insists);
  const blocks = readValue(content, root);
  const unique = uniqueNamer((id, count) => `${id}~${count}`);
  for (const block of blocks) block.id = unique(block.id);
  return { blocks, warnings: [...root.reading.warnings].slice(0, 5) };
}

/** Reads the payload again only where the preference could change what it gives. */
function follow(prefers: DisplayHint, insists: boolean, content: Json, byShape: Pass): Pass {
  if (prefers === "chart") {
    const blocks = withCharts(byShape.blocks);
    if (blocks.some(({ kind }) => kind === "chart")) return { ...byShape, blocks };
    return { ...byShape, blocks: withCharts(read(content, prefers, insists).blocks) };
  }
  const has = (pass: Pass, kind: string): boolean =>
    pass.blocks.some((block) => block.kind === kind && !isEmpty(block));
  const couldGain =
    prefers === "timeline"
      ? has(byShape, "table")
      : prefers === "table" && insists && has(byShape, "timeline");
  if (has(byShape, prefers) && !couldGain) return byShape;
  const preferred = read(content, prefers, insists);
  return preferred.blocks.some(({ kind }) => kind === prefers) ? preferred : byShape;
}

function withCharts(blocks: WholeBlock[]): WholeBlock[] {
  const fromTables = blocks.flatMap((block, at) =>
    block.kind === "table" && blocks[at - 1]?.kind !== "chart" ? charted(block) : block,
  );
  if (fromTables.some(({ kind }) => kind === "chart")) return fromTables;
  return blocks.flatMap((block) => {
    if (block.kind !== "kpi" || block.tiles.length < 2) return block;
    const unit = block.tiles[0]?.unit ?? null;
    if (block.tiles.some((tile) => tile.unit !== unit || tile.note !== undefined)) return block;
    const isDoubtful = ({ value, readings }: Tile): boolean => typeof value === "string" && !!readings;
    if (block.tiles.some(isDoubtful)) return block;
    return charted({
      id: block.id,
      title: block.title,
      kind: "table",
      columns: [
        { key: "name", label: "Name", type: "text", unit: null },
        { key: "value", label: "Value", type: "number", unit },
      ],
      rows: block.tiles.map(({ label, value }) => [label, value]),
      key: 0,
    });
  });
}

function inOrder(blocks: WholeBlock[], prefers: DisplayHint | null): WholeBlock[] {
  if (blocks.length === 1) return blocks;
  const ranked = blocks.map((block, at) => {
    const isPreferred = block.kind === prefers || (prefers === "chart" && blocks[at - 1]?.kind === "chart");
    return { block, rank: (isEmpty(block) ? 4 : saysNothing(block) ? 2 : 0) + (isPreferred ? 0 : 1) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ block }) => block);
}

/** A section of nothing but zeros, blanks and "no", which would push what did happen down the page. */
function saysNothing(block: WholeBlock): boolean {
  if (block.title === null) return false;
  if (block.kind === "kpi") return block.tiles.length > 2 && block.tiles.every(({ value }) => value === 0);
  return block.kind === "facts" && block.items.every(({ value }) => value !== 0 && !value);
}

export function isEmpty(block: WholeBlock): boolean {
  if (block.kind === "table") return block.rows.length === 0;
  return block.kind === "timeline"
    ? block.events.length === 0
    : block.kind === "markdown" && block.text === "";
}

function isUnwieldy(blocks: WholeBlock[]): boolean {
  const unpaged = blocks.map((block) => [
    block.title,
    block.kind === "kpi"
      ? block.tiles
      : block.kind === "facts"
        ? block.items
        : block.kind === "table"
          ? block.columns
          : null,
  ]);
  return jsonSize(unpaged, MOST_UNPAGED) > MOST_UNPAGED;
}
