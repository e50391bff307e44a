import type { OpenItems } from "@/core/attention/open-items";
import * as say from "@/core/attention/sentences";
import type { Span } from "@/core/report/period";
import { describeSchedule } from "./describe-schedule";
import { makesUpMissedRun } from "./periods";
import { noteArrival, setBack } from "./rhythm";
import { awaitsSameRun, nextExpected } from "./schedule";
import type { MonitoredSeries } from "./state";

/** Keeps the time by which a series must report, and its `late` item. */
export class Lateness {
  constructor(
    private readonly series: MonitoredSeries,
    private readonly items: OpenItems,
  ) {}

  /** When the series will be late, unless that has been said already. */
  get deadline(): number | null {
    return this.items.about("late").length > 0 ? null : (this.series.state.due?.late ?? null);
  }

  message(now: number): string {
    const { schedule, state } = this.series;
    return say.messageOf(
      this.series,
      say.late(now - state.rhythm.last, describeSchedule(schedule, state.rhythm)),
    );
  }

  check(now: number): void {
    if ((this.deadline ?? Infinity) > now) return;
    const content = {
      kind: "late",
      severity: "warning",
      message: this.message(now),
      report_id: null,
    } as const;
    this.items.raise({ cause: "late", details: [], content }, { at: now, isCurrent: true, defers: false });
  }

  /** The series has a new current report. */
  noteReport(span: Span | null, now: number, isBackfill: boolean): void {
    const { schedule, state } = this.series;
    if ((state.due?.late ?? Infinity) <= now && !makesUpMissedRun(state, span)) return;
    state.lastRunEnd = span?.last;
    noteArrival(state.rhythm, now, isBackfill);
    this.items.closeAll("late");
    if (!awaitsSameRun(schedule, state.due?.expected, now)) this.expectAfter(state.rhythm.last);
  }

  /** Puts the deadline off by as long as the server was down, once, if the report may have found it down. */
  excuseDowntime(downSince: number, now: number): void {
    const { due } = this.series.state;
    if (!due || due.excused || this.deadline === null) return;
    if (due.expected > now || due.late <= downSince || downSince >= now) return;
    Object.assign(due, { late: due.late + now - downSince, from: now, excused: true });
  }

  /** The clock was ahead, and has been put right. The series last reported at about `lastReport`, or before. */
  setBack(lastReport: number, now: number): void {
    setBack(this.series.state.rhythm, lastReport, now);
    this.reconsider(now);
  }

  /** Works the deadline out afresh, after a change of schedule or of the clock. */
  reconsider(now: number): void {
    this.expectAfter(this.series.state.rhythm.last);
    if ((this.series.state.due?.late ?? Infinity) > now) this.items.closeAll("late", "dismissed");
    for (const entry of this.items.about("late")) entry.at = Math.min(entry.at, now);
  }

  /** An archived series expects nothing. */
  expectAfter(last: number): void {
    const { archived, schedule, state } = this.series;
    const next = archived ? null : nextExpected(schedule, { ...state.rhythm, last });
    state.due = next && { expected: Math.round(next.at), late: Math.round(next.at + next.grace), from: last };
  }
}
