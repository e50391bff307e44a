import { formatNumber } from "@/core/values/format";
import { notabilityOf, type Change } from "./notability";

export const NO_CHANGES = "No changes";

/** One thing that the line could say. */
export interface Finding {
  change: Change;
  /** Asked only of the few findings that are shown. */
  say(): string;
  /** Numbers with the same `peers` are alike enough for the larger to matter more: one currency, or one column. */
  peers?: string;
  /** Set for a change within a table. A table names few of its rows, and one change in each. */
  row?: { table: string; index: number; isCounted: boolean; count: number };
  /** Its text begins with a name that was sent, whose case must stay. */
  keepsCase?: boolean;
}

const MAX_CLAUSES = 4;
const ROWS_A_TABLE = 2;
/** A row is named only if its change is at least this share as notable as its table's first. */
const WORTH_NAMING = 0.15;

/** One line, such as "3 new leads, 1 gone; errors 3 → 7", and how notable its first finding is. */
export function summarize(findings: Finding[], steps = 1): { summary: string; notability: number } {
  const ranked = rank(findings, steps);
  const notability = ranked[0]?.notability ?? 0;

  const seen = new Set<string>();
  const named = new Map<string, number[]>();
  const clauses: Finding[] = [];
  const folded: Finding[] = [];
  for (const { finding, notability: own } of ranked) {
    const { row, change } = finding;
    if (!row) {
      clauses.push(finding);
      continue;
    }
    const place = `${row.index} ${row.table}`;
    const isFirstOfRow = !seen.has(place);
    seen.add(place);
    const ahead = named.get(row.table) ?? [];
    const hasRoom = ahead.length < ROWS_A_TABLE && own >= (ahead[0] ?? 0) * WORTH_NAMING;
    // A row's new state is told even after one of its numbers.
    if (hasRoom && (isFirstOfRow || change.kind === "state")) {
      named.set(row.table, [...ahead, own]);
      clauses.push(finding);
    } else if (isFirstOfRow) folded.push(finding);
  }

  const changesIn = (left: Finding[]): number =>
    left.reduce((sum, { row }) => sum + (!row ? 1 : row.isCounted ? 0 : row.count), 0);
  const shown = changesIn([...clauses.slice(MAX_CLAUSES), ...folded]) > 0 ? MAX_CLAUSES - 1 : MAX_CLAUSES;
  const more = changesIn([...clauses.slice(shown), ...folded]);
  const line = [
    ...clauses.slice(0, shown).map(({ say }) => say()),
    ...(more > 0 ? [`${formatNumber(more)} more`] : []),
  ].join("; ");
  const summary = clauses[0]?.keepsCase
    ? line
    : line.replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());
  return { summary: summary || NO_CHANGES, notability: Number(notability.toPrecision(3)) };
}

function rank(findings: Finding[], steps: number): { finding: Finding; notability: number }[] {
  const sizeOf = (change: Change): number =>
    change.kind === "number" ? Math.max(Math.abs(change.before), Math.abs(change.after)) : 0;
  const largest = new Map<string | undefined, number>();
  for (const { peers, change } of findings)
    largest.set(peers, Math.max(largest.get(peers) ?? 0, sizeOf(change)));

  return findings
    .map((finding) => {
      const { change, peers } = finding;
      const share = peers === undefined ? 1 : sizeOf(change) / (largest.get(peers) || 1);
      return {
        finding,
        notability: notabilityOf(change.kind === "number" ? { ...change, share, steps } : change),
      };
    })
    .sort((a, b) => b.notability - a.notability);
}
