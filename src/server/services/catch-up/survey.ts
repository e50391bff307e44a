import { setImmediate as nextTurn } from "node:timers/promises";
import { type Activity, estimateNotability, type Outline, rankOf, UNCOMPARED } from "@/core/catch-up/rank";
import { unpackMetrics } from "@/core/fields/packed";
import { DERIVED_VERSION } from "@/core/report/derive";
import type { Preview } from "@/core/view/preview-schema";
import type { Sql } from "@/server/platform/db/sql";
import { pace } from "@/server/services/workload/pace";
import type { Place } from "./span";
import { type Point, type Scope, selectEdges, selectPointsBySeq, type SeriesEdges } from "./sql";

/** Few enough that a step is short even where every report has hundreds of numbers. */
const SERIES_A_STEP = 100;
/** Of one type's new subjects, such as pull requests, only the newest few go ahead of other series. */
const NEW_SUBJECTS_A_TYPE = 5;

/** A series that reported in the span. Its notability and its rank are estimates. */
export interface Candidate extends Activity, Place {
  agent_name: string;
  report_type: string;
  /** The seq of the report to show, and of the one to compare it with. */
  after: number;
  before: number | null;
  /** All of its new reports are for periods before its latest. */
  isBackfill: boolean;
  /** It began in the span, so the reader has seen none of it. */
  isNew: boolean;
  /** The seqs of its reports in the span. Null where none of them can correct another. */
  correctable: { first: number; last: number } | null;
}

/** Every series that reported in the span, the most notable first, judged without reading a payload. */
export async function surveySeries(db: Sql, scope: Scope): Promise<Candidate[]> {
  if (scope.span.to.seq <= scope.span.from.seq) return [];
  const candidates: Candidate[] = [];
  let edges: SeriesEdges[] = [];
  do {
    edges = await selectEdges(db, scope, edges.at(-1), SERIES_A_STEP);
    const active = edges.filter(({ first_seq }) => first_seq !== null && first_seq <= scope.span.to.seq);
    const points = await loadPoints(db, active);
    for (const series of active) {
      await pace();
      const candidate = candidateOf(series, points, scope);
      if (candidate) candidates.push(candidate);
    }
    // SQLite answers without leaving the event loop, so other requests need this turn.
    await nextTurn();
  } while (edges.length === SERIES_A_STEP);

  deferSurplusSubjects(candidates);
  return candidates.sort(byPlace);
}

export function byPlace(a: Place, b: Place): number {
  return b.rank - a.rank || (a.id < b.id ? -1 : Number(a.id > b.id));
}

type Points = Map<number | null, Point>;

/** The reports at the series' edges and, for those that are backfills, the ones that were the latest then. */
async function loadPoints(db: Sql, series: SeriesEdges[]): Promise<Points> {
  const points: Points = new Map();
  async function load(seqs: (number | null)[]): Promise<void> {
    const missing = seqs.filter((seq): seq is number => seq !== null && !points.has(seq));
    for (const point of await selectPointsBySeq(db, missing)) points.set(point.report_seq, point);
  }
  await load(series.flatMap((each) => [each.before_seq, each.first_seq, each.last_seq, each.latest_seq]));
  await load([...points.values()].map(({ latest_seq }) => latest_seq));
  return points;
}

function candidateOf(series: SeriesEdges, points: Points, { span }: Scope): Candidate | null {
  const [first, last] = [points.get(series.first_seq), points.get(series.last_seq)];
  if (!first || !last) return null;
  const latestAt = (point: Point): Point => points.get(point.latest_seq) ?? point;

  const present = points.get(series.latest_seq);
  const latest = present && present.report_seq <= span.to.seq ? present : latestAt(last);
  const isBackfill = latest.report_seq < first.report_seq;
  const after = isBackfill ? last : latest;
  const seen = points.get(series.before_seq);
  const start = seen ? latestAt(seen) : first;
  const before = isBackfill || start === after ? null : start;

  const activity = {
    status: after.status,
    muted: series.muted > 0,
    report_count: last.report_count - first.report_count + 1,
    flagged_count: last.flagged_count - first.flagged_count + (first.status === "ok" ? 0 : 1),
    notability: before ? estimateNotability(outlineOf(before), outlineOf(after)) : UNCOMPARED,
    isHourly: series.is_hourly === 1,
    elapsed: +after.created_at - +start.created_at,
  };
  const { id, agent_name, report_type } = series;
  const reports = { after: after.report_seq, before: before?.report_seq ?? null, isBackfill };
  const correctable = seen && last.period ? { first: first.report_seq, last: last.report_seq } : null;
  const rank = rankOf(activity);
  return { id, agent_name, report_type, ...activity, ...reports, isNew: !seen, correctable, rank };
}

function outlineOf({ metrics, version, preview }: Point): Outline {
  return {
    // Those of another release wait for the rebuild, and until then the preview must do.
    metrics: version === DERIVED_VERSION ? unpackMetrics(metrics) : [],
    preview: JSON.parse(preview) as Preview,
  };
}

/** Keeps one agent's hundred new subjects from filling the first page. They follow the routine. */
function deferSurplusSubjects(candidates: Candidate[]): void {
  const counts = new Map<string, number>();
  const uncompared = candidates.filter(
    ({ before, status, muted }) => before === null && status === "ok" && !muted,
  );
  for (const candidate of uncompared.sort((a, b) => b.after - a.after)) {
    const type = `${candidate.agent_name} ${candidate.report_type}`;
    const count = (counts.get(type) ?? 0) + 1;
    counts.set(type, count);
    if (count > NEW_SUBJECTS_A_TYPE) candidate.rank = rankOf({ ...candidate, notability: 0 }) - 1;
  }
}
