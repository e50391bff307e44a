import { type Gist, isCorrectionOf } from "@/core/report/correction";
import { chartTimeOf, isSamePeriod, type Period, type Span, spanOf } from "@/core/report/period";
import type { SeriesState } from "@/core/series/state";
import { DAY } from "@/core/time";
import type { Preview } from "@/core/view/preview-schema";
import { sql, type Sql } from "@/server/platform/db/sql";
import type { Report, SeriesPoint } from "@/server/platform/generated/sqlite/client";
import type { Stored } from "@/server/services/filing/types";

type Dated = Pick<SeriesPoint, "at" | "period"> & Period & Pick<Report, "id" | "title" | "preview">;

/** Where a report goes in its series. */
export interface Placement {
  at: number;
  span: Span | null;
  period: string | null;
  /** The id of the report that it replaces. */
  corrects?: string;
}

/** How many reports near a period are searched for one that is corrected. */
const CANDIDATES = 30;

/** Places the reports of one commit in one series. It remembers them, since they are not stored until the end. */
export class Placer {
  private readonly placed: (Dated & Span)[] = [];

  constructor(
    private readonly db: Sql,
    private readonly seriesId: string,
    private readonly state: SeriesState,
  ) {}

  async place({ seq, report, receipt }: Stored, now: number): Promise<Placement> {
    const { period_start, period_end, title, preview } = report;
    const span = spanOf(report);
    if (!span) return { at: now, span, period: null };

    const samePeriod = (await this.findNear(span, now)).filter((other) => isSamePeriod(other, report));
    const corrected = samePeriod.find((other) => isCorrectionOf(gistOf(other), gistOf(report)));

    // Reports that share `period` replace one another, so one that replaces none needs a value of its own.
    const written = `${period_start ?? period_end}/${period_end ?? period_start}`;
    const period = corrected?.period ?? (samePeriod.length > 0 ? `${written} #${seq}` : written);
    const own =
      corrected && span.last < now
        ? +corrected.at
        : Math.max(chartTimeOf(report, now), +(corrected?.at ?? -Infinity));
    // A report for today comes after one that was filed earlier today with no period.
    const currentAt = this.state.current?.at ?? own;
    const at = currentAt > own && currentAt <= span.last ? currentAt : own;

    this.placed.push({
      ...span,
      id: receipt.report_id,
      at: new Date(at),
      period,
      period_start,
      period_end,
      title,
      preview,
    });
    // A period that is given by its start alone is as long as its other spellings, and so is no earlier than they are.
    const last = Math.max(span.last, ...samePeriod.map((other) => spanOf(other)?.last ?? span.last));
    return { at, span: { ...span, last }, period, corrects: corrected?.id };
  }

  /** Newest first. Most reports are for a period that is later than any before, and need no search. */
  private async findNear({ first, last }: Span, now: number): Promise<Dated[]> {
    const { latestBounds: latest, reportNumber } = this.state;
    this.state.latestBounds = {
      first: Math.max(first, latest?.first ?? first),
      last: Math.max(last, latest?.last ?? last),
    };
    if (reportNumber === 0 || (latest && first > latest.first && last > latest.last)) return [];

    // A day's margin allows for time zones, and a week's for a report that was filed ahead of its period.
    const [from, to] = [new Date(Math.min(first, now) - 7 * DAY), new Date(last + DAY)];
    const stored = await this.db.all<Dated>(sql`
      SELECT p.at, p.period, r.id, r.title, r.preview, r.period_start, r.period_end
      FROM series_points p JOIN agent_reports r ON r.seq = p.report_seq
      WHERE p.series_id = ${this.seriesId} AND p.at BETWEEN ${from} AND ${to} AND p.period IS NOT NULL
      ORDER BY p.at DESC, p.report_seq DESC LIMIT ${CANDIDATES}`);
    const unstored = this.placed.filter((other) => other.first === first || other.last === last);
    return [...unstored.slice(-CANDIDATES).reverse(), ...stored];
  }
}

function gistOf({ title, preview }: Pick<Dated, "title" | "preview">): Gist {
  return { title, preview: JSON.parse(preview) as Preview };
}
