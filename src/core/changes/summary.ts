import { formatNumber } from "@/core/values/format";
import { clip, textOf } from "@/core/values/text";
import type { Changes, FactChange, MetricChange, TableChange, TextChange } from "./changes";

const MAX_CLAUSES = 4;

/** One line, such as "3 new leads, 1 gone; errors 3 → 7". */
export function summarize({
  metrics,
  facts,
  tables,
  timelines,
  texts,
  other,
}: Omit<Changes, "summary">): string {
  const clauses = [
    ...tables.map(tableClause),
    ...timelines.map(({ added, title }) => counted(added, "new", title ?? "events")),
    ...metrics.toSorted((a, b) => movement(b) - movement(a)).map(metricClause),
    ...facts.map(factClause),
    ...texts.map(textClause),
    ...other.map(({ title, gone }) => `${inSentence(title ?? "content")} ${gone ? "gone" : "changed"}`),
  ];
  if (clauses.length === 0) return "No changes";
  const shown = clauses.length > MAX_CLAUSES ? MAX_CLAUSES - 1 : MAX_CLAUSES;
  const rest = clauses.length > shown ? [`${formatNumber(clauses.length - shown)} more`] : [];
  return [...clauses.slice(0, shown), ...rest]
    .join("; ")
    .replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());
}

function tableClause(table: TableChange): string {
  const counts = Object.entries({ new: table.added, gone: table.removed, changed: table.changed });
  const parts = counts
    .filter(([, count]) => count > 0)
    .map(([word, count], index) =>
      index === 0 ? counted(count, word, table.title ?? "rows") : `${formatNumber(count)} ${word}`,
    );
  if (table.added_columns.length > 0) parts.push(counted(table.added_columns.length, "new", "columns"));
  if (table.removed_columns.length > 0) parts.push(counted(table.removed_columns.length, "gone", "columns"));
  return parts.join(", ");
}

/** "3 new leads" or "1 lead gone"; under a title that is no plain plural, "3 new in Pipeline". */
function counted(count: number, word: string, title: string): string {
  const isPlural = /^[A-Za-z ]+[^siu]s$/.test(title) && !/(?:series|news)$/i.test(title);
  if (!isPlural) return `${formatNumber(count)} ${word} in ${clip(title, 40)}`;
  const noun = inSentence(count === 1 ? singular(title) : title);
  return `${formatNumber(count)} ${word === "new" ? `new ${noun}` : `${noun} ${word}`}`;
}

function singular(plural: string): string {
  return plural
    .replace(/(?<!mov|cook)ies$/i, "ys")
    .replace(/(ss|sh|[^a]ch|ach(?<=[eo]ach)|x|atus)es$/, "$1s")
    .slice(0, -1);
}

/** How far a metric moved for its size, from 0 to 1. One that came or went says less than one that moved. */
function movement({ before, after }: MetricChange): number {
  if (before === null || after === null || before === after) return 0;
  return Math.abs(after - before) / (Math.abs(after) + Math.abs(before));
}

function metricClause({ label, before, after, unit, before_unit }: MetricChange): string {
  return moved(
    label,
    before === null ? "" : formatNumber(before, before_unit),
    after === null ? "" : formatNumber(after, unit),
  );
}

function factClause({ label, before, after }: FactChange): string {
  return moved(label, clip(textOf(before), 30), clip(textOf(after), 30));
}

function moved(label: string, before: string, after: string): string {
  if (after === "") return `${inSentence(label)} missing`;
  return before === "" ? `${inSentence(label)} now ${after}` : `${inSentence(label)} ${before} → ${after}`;
}

function textClause({ title, rewritten }: TextChange): string {
  return `${inSentence(title ?? "text")} ${rewritten ? "rewritten" : "edited"}`;
}

/** "Errors" loses its capital; "API calls" and "GitHub stars" keep theirs. */
function inSentence(label: string): string {
  return clip(label, 40).replace(/^\p{Lu}(?=\p{Ll}+(?: |$))/u, (first) => first.toLowerCase());
}
