import type { CatchUpEntry } from "@/core/catch-up/catch-up";
import { gistOf } from "@/core/catch-up/gist";
import { isFrequent, isRoutine, rankOf, UNCOMPARED } from "@/core/catch-up/rank";
import { isFolded } from "@/core/catch-up/sections";
import type { Summary } from "@/core/report/schemas";
import { type ChangeLine, changeLines } from "@/server/services/changes/lines";
import type { Context } from "@/server/services/context";
import { selectSummaries } from "@/server/services/reports/sql/feed";
import { summaryOf } from "@/server/services/reports/summary";
import { withSettings } from "@/server/services/series-settings/load";
import type { Candidate } from "./survey";

/** Compares each series' two reports, and orders the page by what that finds. */
export async function describeCandidates(ctx: Context, page: Candidate[]): Promise<CatchUpEntry[]> {
  if (page.length === 0) return [];
  const pairs = page.flatMap(({ after, before }) => (before === null ? [] : { after, before }));
  const lines = await changeLines(ctx, pairs);
  const lineOf = new Map(pairs.map(({ after }, at) => [after, lines[at]]));
  const reports = await loadReports(ctx, [
    ...page.map(({ after }) => after),
    ...pairs.map(({ before }) => before),
  ]);

  const ranked = page.flatMap((candidate) => {
    const { id, agent_name, report_type, report_count, flagged_count, muted } = candidate;
    const report = reports.get(candidate.after);
    if (!report) return [];
    const line = lineOf.get(candidate.after);
    // Prose ranks low beside the numbers of its own report. Where it is all that changed, as in a daily brief, it is the news.
    const isNewProse = line?.isProse === true && !isFrequent(candidate);
    const activity = { ...candidate, notability: line && !isNewProse ? line.notability : UNCOMPARED };
    const previous_id = reports.get(candidate.before)?.id ?? null;
    const entry = {
      ...{ id, agent_name, report_type, subject: report.subject, report_count, flagged_count },
      ...{ report_id: report.id, title: report.title, status: report.status, created_at: report.created_at },
      previous_id,
      summary: line ? comparedLine(report, line) : uncomparedLine(report, candidate),
      url: `${ctx.settings.publicUrl}/reports/${report.id}${previous_id ? `?against=${previous_id}` : ""}`,
      routine: isRoutine(activity),
      muted,
    };
    return { entry, rank: line ? rankOf(activity) : candidate.rank, seq: candidate.after };
  });
  return ranked
    .sort((a, b) => +isFolded(a.entry) - +isFolded(b.entry) || b.rank - a.rank || b.seq - a.seq)
    .map(({ entry }) => entry);
}

async function loadReports(ctx: Context, seqs: number[]): Promise<Map<number | null, Summary | undefined>> {
  const rows = await selectSummaries(ctx.db.sql, seqs);
  const reports = await withSettings(ctx, rows.map(summaryOf));
  return new Map(rows.map(({ seq }, at) => [seq, reports[at]]));
}

/** "Text rewritten" alone says nothing of what the text now says. */
function comparedLine({ preview: { text } }: Summary, { summary, isProse }: ChangeLine): string {
  return isProse && text ? `${summary}: ${gistOf({ text })}` : summary;
}

function uncomparedLine({ preview }: Summary, { isBackfill }: Candidate): string {
  const gist = gistOf(preview) || "New report";
  return isBackfill ? `For an earlier period: ${gist}` : gist;
}
