import type { CatchUpEntry } from "@/core/catch-up/catch-up";
import { gistOf } from "@/core/catch-up/gist";
import { isFrequent, isRoutine, rankOf, UNCOMPARED } from "@/core/catch-up/rank";
import { isFolded } from "@/core/catch-up/sections";
import { NO_CHANGES } from "@/core/changes/summary";
import { titleShape } from "@/core/feed/runs";
import { describePeriod } from "@/core/messages/times";
import type { Summary } from "@/core/report/schemas";
import { type ChangeLine, changeLines } from "@/server/services/changes/lines";
import type { Context } from "@/server/services/context";
import { selectSummaries } from "@/server/services/reports/sql/feed";
import { summaryOf } from "@/server/services/reports/summary";
import { withSettings } from "@/server/services/series-settings/load";
import { findHiddenSpikes, type HiddenSpike } from "./spikes";
import { selectCorrection } from "./sql";
import type { Candidate } from "./survey";

type Pair = Pick<Candidate, "after" | "before">;

interface Comparison {
  report: Summary;
  previous?: Summary;
  line?: ChangeLine | null;
}

/** What an entry says. It has no notability where nothing was compared, and the survey's rank then stands. */
interface Description extends Omit<Comparison, "line"> {
  summary: string;
  notability?: number;
}

/** Compares each series' two reports, and orders the page by what that finds. */
export async function describeCandidates(ctx: Context, page: Candidate[]): Promise<CatchUpEntry[]> {
  if (page.length === 0) return [];
  const corrections: (Pair | undefined)[] = [];
  for (const { id, correctable } of page)
    corrections.push(correctable ? await selectCorrection(ctx.db.sql, id, correctable) : undefined);
  const comparisons = await compare(ctx, [...page, ...corrections.flatMap((pair) => pair ?? [])]);
  const spikes = await findHiddenSpikes(
    ctx,
    page,
    (each) => comparisons.get(each)?.line?.summary === NO_CHANGES,
  );

  const ranked = page.flatMap((candidate, at) => {
    const { id, agent_name, report_type, report_count, flagged_count, muted } = candidate;
    const latest = comparisons.get(candidate);
    if (!latest) return [];
    const described = withCorrection(
      withSpike(describeComparison(candidate, latest), spikes.get(id)),
      comparisons.get(corrections[at]),
      candidate,
    );
    const { report, summary, notability } = described;
    const activity = { ...candidate, status: report.status, notability: notability ?? UNCOMPARED };
    const previous_id = described.previous?.id ?? null;
    const entry = {
      ...{ id, agent_name, report_type, subject: report.subject, report_count, flagged_count },
      ...{ report_id: report.id, title: report.title, status: report.status, created_at: report.created_at },
      previous_id,
      summary,
      url: `${ctx.settings.publicUrl}/reports/${report.id}${previous_id ? `?against=${previous_id}` : ""}`,
      routine: isRoutine(activity),
      muted,
    };
    return {
      entry,
      rank: notability === undefined ? candidate.rank : rankOf(activity),
      seq: candidate.after,
    };
  });
  return ranked
    .sort((a, b) => +isFolded(a.entry) - +isFolded(b.entry) || b.rank - a.rank || b.seq - a.seq)
    .map(({ entry }) => entry);
}

/** Leaves out a pair whose later report has just been deleted. */
async function compare(ctx: Context, pairs: Pair[]): Promise<Map<Pair | undefined, Comparison>> {
  const whole = pairs.filter((pair): pair is Pair & { before: number } => pair.before !== null);
  const lines = await changeLines(ctx, whole);
  const lineOf = new Map(whole.map((pair, at): [Pair, Comparison["line"]] => [pair, lines[at]]));
  const seqs = [...pairs.map(({ after }) => after), ...whole.map(({ before }) => before)];
  const rows = await selectSummaries(ctx.db.sql, seqs);
  const summaries = await withSettings(ctx, rows.map(summaryOf));
  const reports = new Map<number | null, Summary | undefined>(
    rows.map(({ seq }, at) => [seq, summaries[at]]),
  );

  const comparisons = new Map<Pair | undefined, Comparison>();
  for (const pair of pairs) {
    const report = reports.get(pair.after);
    if (report) comparisons.set(pair, { report, previous: reports.get(pair.before), line: lineOf.get(pair) });
  }
  return comparisons;
}

function describeComparison(candidate: Candidate, { report, previous, line }: Comparison): Description {
  const gist = gistOf(report.preview) || "New report";
  if (!line || !previous)
    return { report, previous, summary: candidate.isBackfill ? `For an earlier period: ${gist}` : gist };

  // "Text rewritten" alone says nothing of what the text now says.
  const { text } = report.preview;
  const summary = line.isProse && text ? `${line.summary}: ${gistOf({ text })}` : line.summary;
  if (isFrequent(candidate)) return { report, previous, summary, notability: line.notability };

  // "No changes" would hide a series that the reader has never seen, or news that is all in the title.
  const isUnseen = candidate.isNew || titleShape(report.title) !== titleShape(previous.title);
  if (isUnseen && line.summary === NO_CHANGES) return { report, summary: gist, notability: UNCOMPARED };
  // Prose ranks low beside the numbers of its own report. Where it is all that changed, as in a daily brief, it is the news.
  const least = line.isProse || candidate.isNew ? UNCOMPARED : 0;
  return { report, previous, summary, notability: Math.max(line.notability, least) };
}

/** Any spike takes the place of "No changes". Only one that is news joins other changes, or ranks the series. */
function withSpike(described: Description, spike: HiddenSpike | undefined): Description {
  const isUnchanged = described.summary === NO_CHANGES;
  if (!spike?.isNews) return spike && isUnchanged ? { ...described, summary: spike.summary } : described;
  return {
    ...described,
    summary: isUnchanged ? spike.summary : `${described.summary}. In between: ${spike.summary}`,
    notability: Math.max(described.notability ?? UNCOMPARED, spike.notability),
  };
}

/** A corrected period joins the line. Where the series filed nothing newer, the entry is the correction's. */
function withCorrection(
  latest: Description,
  correction: Comparison | undefined,
  { isBackfill }: Candidate,
): Description {
  if (!correction?.line || correction.line.summary === NO_CHANGES) return latest;
  const { report, previous, line } = correction;
  const summary = `Corrected ${describePeriod(report)}: ${line.summary}`;
  if (isBackfill) return { report, previous, summary, notability: Math.max(line.notability, UNCOMPARED) };
  return {
    ...latest,
    summary: latest.summary === NO_CHANGES ? summary : `${latest.summary}. ${summary}`,
    notability: Math.max(latest.notability ?? UNCOMPARED, line.notability),
  };
}
