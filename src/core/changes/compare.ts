import type { Json } from "@/core/json/value";
import { readMoment } from "@/core/values/date";
import { clip } from "@/core/values/text";
import type { TimelineEvent } from "@/core/view/blocks";
import { isEmpty } from "@/core/view/build";
import { metricLabel, metricsOf } from "@/core/view/metrics";
import type { Metric, View, WholeBlock, WholeBlockOf } from "@/core/view/view";
import type { Changes, FactChange, MetricChange, TimelineChange } from "./changes";
import { describesRun } from "@/core/rows/column-roles";
import { compareTables } from "./compare-tables";
import { diffText } from "./diff-text";
import { pairUp, unpairedAfter } from "@/core/rows/pairing";
import type { Table } from "@/core/rows/table";
import { isSameValue } from "@/core/rows/same-value";
import { brief, Sampler } from "./sample";
import { summarize } from "./summary";

const MAX_BLOCKS = 50;
const MAX_METRICS = 500;
const NO_ROWS: Table = { columns: [], rows: [], key: null };

/**
 * What differs between two reports. `findEarlier` gives the report before `before`, which is
 * needed only to tell whether a table that shares no row with the last one has lost its rows.
 */
export function compareViews(
  before: View,
  after: View,
  findEarlier: () => View | null = () => null,
): Changes {
  const sampler = new Sampler();
  const [earlier, later] = [blocksOf(before), blocksOf(after)];
  const found: Omit<Changes, "summary"> = {
    metrics: sampler.take(compareMetrics(metricsOf(before), metricsOf(after)), (each) => each, MAX_METRICS),
    facts: sampler.take(compareFacts(earlier, later), (fact) => ({
      label: fact.label,
      before: brief(fact.before),
      after: brief(fact.after),
    })),
    tables: [],
    timelines: [],
    texts: [],
    other: [],
  };
  const note = <Change>(list: Change[], change: Change | null): void => {
    if (change && list.length < MAX_BLOCKS) list.push(change);
  };

  let earliest: Blocks | undefined;
  for (const block of later.values()) {
    const place = { block: block.id, title: block.title };
    if (block.kind === "table") {
      const findEarliest = (): Table | undefined => {
        earliest ??= blocksOf(findEarlier());
        return partnerOf(block, earliest);
      };
      note(found.tables, compareTables(partnerOf(block, earlier) ?? NO_ROWS, block, findEarliest, sampler));
    } else if (block.kind === "timeline") {
      note(found.timelines, compareTimelines(partnerOf(block, earlier)?.events ?? [], block, sampler));
    } else if (block.kind === "markdown") {
      const diff = diffText(partnerOf(block, earlier)?.text ?? "", block.text);
      note(found.texts, diff && { ...place, ...diff, edits: sampler.take(diff.edits, (edit) => edit) });
    } else if (block.kind === "json") {
      note(
        found.other,
        isSameValue(partnerOf(block, earlier)?.value ?? null, block.value) ? null : { ...place, gone: false },
      );
    }
  }

  const laterIds = new Set([...later.values()].map((block) => block.id));
  for (const block of earlier.values()) {
    const isComparedByLabel = block.kind === "kpi" || block.kind === "facts" || block.kind === "chart";
    if (!isComparedByLabel && !isEmpty(block) && !laterIds.has(block.id))
      note(found.other, { block: block.id, title: block.title, gone: true });
  }

  // "3 new leads, 1 gone" already tells how the count of leads moved.
  const metrics = compareMetrics(tileMetricsOf(before), tileMetricsOf(after));
  return { summary: summarize({ ...found, metrics }), ...found };
}

function tileMetricsOf(view: View): Metric[] {
  return metricsOf({ ...view, shaped: view.shaped.filter((block) => block.kind === "kpi") });
}

type Blocks = Map<string, WholeBlock>;

/** A report that is shown as JSON alone is still compared by its shape. */
function blocksOf(view: View | null): Blocks {
  const blocks = view?.blocks.every((block) => block.kind === "json") ? view.shaped : view?.blocks;
  return new Map(blocks?.map((block) => [`${block.kind} ${block.id}`, block]));
}

function partnerOf<Block extends WholeBlock>(block: Block, others: Blocks): Block | undefined {
  return others.get(`${block.kind} ${block.id}`) as Block | undefined;
}

function compareMetrics(before: Metric[], after: Metric[]): MetricChange[] {
  const byLabel = (metrics: Metric[]): Map<string, Metric> =>
    new Map(metrics.map((each) => [each.label, each]));
  const [earlier, later] = [byLabel(before), byLabel(after)];
  return [...new Set([...later.keys(), ...earlier.keys()])].flatMap((label) => {
    const [was, is] = [earlier.get(label), later.get(label)];
    if (was?.value === is?.value && was?.unit === is?.unit) return [];
    const units = { unit: (is ?? was)?.unit ?? null, before_unit: (was ?? is)?.unit ?? null };
    return [{ label, before: was?.value ?? null, after: is?.value ?? null, ...units }];
  });
}

function compareFacts(before: Blocks, after: Blocks): FactChange[] {
  const [earlier, later] = [factsOf(before), factsOf(after)];
  return [...new Set([...later.keys(), ...earlier.keys()])]
    .map((label) => ({ label, before: earlier.get(label) ?? null, after: later.get(label) ?? null }))
    .filter((fact) => !isSameValue(fact.before, fact.after));
}

/** Facts, and the tiles that hold words and so are not metrics. */
function factsOf(blocks: Blocks): Map<string, Json> {
  const facts = new Map<string, Json>();
  for (const block of blocks.values()) {
    if (block.kind !== "facts" && block.kind !== "kpi") continue;
    const items =
      block.kind === "facts" ? block.items : block.tiles.filter((tile) => typeof tile.value === "string");
    for (const { label, value } of items) {
      const type = readMoment(value) ? "date" : "text";
      if (!describesRun({ key: label, type })) facts.set(metricLabel(block.title, label), value);
    }
  }
  return facts;
}

function compareTimelines(
  before: TimelineEvent[],
  after: WholeBlockOf<"timeline">,
  sampler: Sampler,
): TimelineChange | null {
  const identity = (event: TimelineEvent): string => `${event.ts} ${event.label}`;
  const added = unpairedAfter(pairUp(before.map(identity), after.events.map(identity)));
  if (added.length === 0) return null;
  return {
    block: after.id,
    title: after.title,
    added: added.length,
    added_events: sampler.take(
      added.flatMap((index) => after.events[index] ?? []),
      ({ ts, label }) => ({ ts, label: clip(label, 300) }),
    ),
    added_ranges: sampler.ranges(added),
  };
}
