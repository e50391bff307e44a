import { foldKey, UNNAMED_LIST } from "@/core/fields/field";
import { pairMetrics, valueIn, type Metric } from "@/core/fields/metric";
import type { Json } from "@/core/json/value";
import { describesRun } from "@/core/rows/column-roles";
import { isSameValue } from "@/core/rows/same-value";
import { fieldOfBlock } from "@/core/rows/tables-of";
import { readMoment } from "@/core/values/date";
import { metricLabel } from "@/core/view/metric-label";
import type { FactChange, MetricChange } from "./changes";
import { isEmptyObject, type Compared, type ReportParts } from "./report-parts";
import { briefPair } from "./sample";
import type { Finding } from "./summary";
import { numberChange, textChange } from "./value-findings";
import { differenceOf, inSentence, labelAt, moved, movedNumber, worded } from "./wording";

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** `tables` are the fields that are compared as tables, which tell of the numbers and facts within them. */
export function compareMetrics(
  { before, after, earlier }: Compared,
  tables: string[],
  findings: Finding[],
): MetricChange[] {
  const partners = pairMetrics(after.metrics, before.metrics);
  const paired = new Set(partners);
  const pairs = [
    ...after.metrics.map((is, at) => ({ was: partners[at], is, at })),
    ...before.metrics.filter((was) => !paired.has(was)).map((was) => ({ was, is: undefined, at: -1 })),
  ];
  let pasts: (Metric | undefined)[][] | undefined;

  return pairs.flatMap(({ was, is, at }): MetricChange[] => {
    const { field, label, unit } = (is ?? was) as Metric;
    if (was && is && valueIn(unit, was) === is.value) return [];
    const kinds = [was?.kind, is?.kind];
    if (isWithin(tables, field) || (kinds.includes("cell") && tables.includes(UNNAMED_LIST))) return [];

    // "3 new leads, 1 gone" already tells how the length of a list moved.
    if (was && is && !kinds.includes("length")) {
      pasts ??= earlier.map(({ metrics }) => pairMetrics(after.metrics, metrics));
      const judged = numberChange(
        label,
        was,
        is,
        pasts.map((metrics) => metrics[at]),
      );
      findings.push({ ...judged, say: () => `${inSentence(label)} ${movedNumber(was, is)}` });
    } else if (kinds.includes("number")) {
      const text = (metric?: Metric): string => (metric ? worded(metric) : "");
      findings.push({
        change: { kind: "presence" },
        say: () => `${inSentence(label)} ${moved(text(was), text(is))}`,
      });
    }
    const before_unit = was ? was.unit : unit;
    return [
      {
        field,
        label,
        before: was?.value ?? null,
        after: is?.value ?? null,
        unit,
        before_unit,
        before_text: was?.text,
        after_text: is?.text,
        good: is?.good,
      },
    ];
  });
}

export function compareFacts(
  { before, after }: Compared,
  tables: string[],
  findings: Finding[],
): FactChange[] {
  const [earlier, later] = [factsOf(before, tables), factsOf(after, tables)];
  return [...new Map([...later, ...earlier, ...later])].flatMap(([name, { label, key }]): FactChange[] => {
    const [was, is] = [earlier.get(name)?.value ?? null, later.get(name)?.value ?? null];
    if (isSameValue(was, is)) return [];
    const difference = differenceOf(was, is);
    const isNewId = UUID.test(difference.before) && UUID.test(difference.after);
    findings.push({
      change: isNewId ? { kind: "rewrite" } : textChange(key, difference),
      say: () =>
        `${labelAt(label, difference.path)} ${isNewId ? "changed" : moved(difference.before, difference.after)}`,
    });
    return [{ label, ...briefPair(was, is) }];
  });
}

export function isWithin(tables: string[], field: string): boolean {
  return tables.some((table) => field.startsWith(`${table}.`));
}

/** Facts, and the tiles that hold words and so are not metrics, by their labels without case or separators. */
function factsOf(
  report: ReportParts,
  tables: string[],
): Map<string, { label: string; key: string; value: Json }> {
  const settled = new Set(report.metrics.map(({ text }) => text));
  const facts = new Map<string, { label: string; key: string; value: Json }>();
  // A payload that is one keyed record is compared as a row, facts and all.
  if (
    tables.includes(UNNAMED_LIST) &&
    !report.of("table").has(UNNAMED_LIST) &&
    report.tableAt(UNNAMED_LIST)?.id === "main"
  )
    return facts;
  for (const block of report.blocks) {
    if ((block.kind !== "facts" && block.kind !== "kpi") || isWithin(tables, fieldOfBlock(block.id)))
      continue;
    const items =
      block.kind === "facts"
        ? block.items
        : block.tiles.filter(({ value }) => typeof value === "string" && !settled.has(value));
    for (const { label: key, value } of items) {
      if (describesRun({ key, type: readMoment(value) ? "date" : "text" }) || isEmptyObject(value)) continue;
      const label = metricLabel(block.title, key);
      facts.set(facts.has(foldKey(label)) ? label : foldKey(label), { label, key, value });
    }
  }
  return facts;
}
