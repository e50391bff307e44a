import { isSameValue } from "@/core/rows/same-value";
import { keyAt, type RowKeys } from "@/core/rows/series-key";
import { fieldOfBlock, type TableBlock } from "@/core/rows/tables-of";
import type { Settings } from "@/core/settings/settings";
import { isEmpty } from "@/core/view/build";
import type { ViewSource, WholeBlock, WholeBlockOf } from "@/core/view/view";
import type { Changes, TextChange } from "./changes";
import { compareTables } from "./compare-tables";
import { compareTimelines } from "./compare-timelines";
import { compareFacts, compareMetrics, isWithin } from "./compare-values";
import { diffText } from "./diff-text";
import { isEmptyObject, ReportParts, type Compared } from "./report-parts";
import { Sampler } from "./sample";
import { summarize, type Finding } from "./summary";
import { textChange } from "./value-findings";
import { differenceOf, inSentence, labelAt, moved } from "./wording";

const MAX_BLOCKS = 50;
const MAX_METRICS = 500;

/** What the rest of the series can tell: how far numbers usually move, and whether rows usually stay. */
interface SeriesContext {
  /** The reports just before the earlier of the two, newest first. */
  earlier?: ViewSource[];
  /** Some of the reports between the two, newest first. */
  between?: ViewSource[];
  /** How many reports apart the two are. */
  steps?: number;
  keys?: RowKeys;
  settings?: Settings;
}

/** What differs between two reports of a series. */
export function compareReports(before: ViewSource, after: ViewSource, context: SeriesContext = {}): Changes {
  // All are read with the later one's hint, so that a change of hint is no change of content.
  const read = (source: ViewSource, previous?: ReportParts): ReportParts =>
    new ReportParts({ ...source, display_hint: after.display_hint }, context.settings ?? [], previous);
  const { earlier = [], between = [], keys = new Map() } = context;
  const past = earlier.reduceRight<ReportParts[]>((older, source) => [read(source, older[0]), ...older], []);
  const first = read(before, past[0]);
  const reports = {
    before: first,
    after: read(after, first),
    earlier: past,
    between: between.map((source) => read(source, first)),
  };
  const sampler = new Sampler();
  const findings: Finding[] = [];
  const listed = <Change>(changes: (Change | null)[]): Change[] =>
    changes.filter((change) => change !== null).slice(0, MAX_BLOCKS);

  const tables = laterTables(reports);
  const fields = [...tables.keys()];
  const found = {
    metrics: sampler.take(compareMetrics(reports, fields, findings), (each) => each, MAX_METRICS),
    facts: sampler.take(compareFacts(reports, fields, findings), (each) => each),
    tables: listed(
      [...tables].map(([field, table]) =>
        compareTables(reports, { field, after: table, key: keyAt(keys, field) }, sampler, findings),
      ),
    ),
    timelines: listed(
      [...laterTimelines(reports)].map(([field, timeline]) =>
        compareTimelines(reports.before.of("timeline").get(field)?.events ?? [], timeline, sampler, findings),
      ),
    ),
    texts: listed(compareTexts(reports, sampler, findings)),
    other: listed(compareOthers(reports, fields, findings)),
  };
  return { ...summarize(findings, context.steps), ...found };
}

/** The later report's tables, with those that have shrunk to one row or none and so are laid out otherwise. */
function laterTables({ before, after }: Compared): Map<string, TableBlock> {
  const tables = new Map(after.of("table"));
  for (const [field, table] of before.of("table")) {
    const later =
      after.tableAt(field) ?? (after.hasEmptyObjectAt(field) ? { ...table, rows: [] } : undefined);
    if (later) tables.set(field, later);
  }
  return tables;
}

/** An empty list is laid out as a table, whatever it held before. */
function laterTimelines({ before, after }: Compared): Map<string, WholeBlockOf<"timeline">> {
  const timelines = new Map(after.of("timeline"));
  for (const [field, timeline] of before.of("timeline")) {
    if (after.of("table").get(field)?.rows.length === 0) timelines.set(field, { ...timeline, events: [] });
  }
  return timelines;
}

function holdsNothing(block: WholeBlock): boolean {
  return block.kind === "json" ? isEmptyObject(block.value) : isEmpty(block);
}

function compareTexts(
  { before, after }: Compared,
  sampler: Sampler,
  findings: Finding[],
): (TextChange | null)[] {
  return [...after.of("markdown")].map(([field, { id, title, text }]) => {
    const earlier = before.of("markdown").get(field)?.text;
    const diff = diffText(earlier ?? "", text);
    if (!diff) return null;
    const verb = earlier === undefined ? "added" : diff.rewritten ? "rewritten" : "edited";
    const say = (): string => `${inSentence(title ?? "text")} ${verb}`;
    findings.push({ change: { kind: diff.rewritten ? "rewrite" : "edit" }, say });
    return { block: id, title, ...diff, edits: sampler.take(diff.edits, (edit) => edit) };
  });
}

/** Blocks of JSON that differ, and blocks that are gone. */
function compareOthers({ before, after }: Compared, tables: string[], findings: Finding[]): Changes["other"] {
  const others: Changes["other"] = [];
  for (const [field, block] of after.of("json")) {
    const was = before.of("json").get(field)?.value ?? null;
    if (tables.includes(field) || isWithin(tables, field) || isSameValue(was, block.value)) continue;
    const difference = differenceOf(was, block.value);
    const label = labelAt(block.title ?? "", difference.path.slice(-2)) || "content";
    const say = (): string =>
      `${label} ${was === null ? "changed" : moved(difference.before, difference.after)}`;
    findings.push({ change: textChange("", difference), say });
    others.push({ block: block.id, title: block.title, gone: false });
  }

  const remaining = new Set([...tables, ...after.blocks.map(({ id }) => fieldOfBlock(id))]);
  for (const block of before.blocks) {
    const field = fieldOfBlock(block.id);
    const isComparedByLabel = block.kind === "kpi" || block.kind === "facts" || block.kind === "chart";
    if (isComparedByLabel || holdsNothing(block) || remaining.has(field) || isWithin(tables, field)) continue;
    const say = (): string => `${inSentence(block.title ?? "content")} gone`;
    findings.push({ change: { kind: block.kind === "table" ? "arrivals" : "presence" }, say });
    others.push({ block: block.id, title: block.title, gone: true });
  }
  return others;
}
