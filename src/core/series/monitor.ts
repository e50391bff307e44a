import type { Change } from "@/core/attention/item";
import { checkContent, checkRule, checkStatus } from "@/core/attention/check-report";
import { OpenItems } from "@/core/attention/open-items";
import type { Rule } from "@/core/attention/rule";
import * as say from "@/core/attention/sentences";
import { type Metric, METRICS_PER_SERIES } from "@/core/fields/metric";
import { DAY, HOUR, MINUTE, SECOND } from "@/core/time";
import type { IncomingReport, SeriesState, MonitoredSeries } from "./state";
import { noteArrival } from "./rhythm";
import { awaitsSameRun, nextExpected, type Schedule } from "./schedule";
import { TOO_MANY_METRICS } from "./warnings";

const LONGEST_HOLD = 5 * MINUTE;

/** The state machine of one series. It changes the series' state in place, and collects what opens and closes. */
export class SeriesMonitor {
  private readonly items: OpenItems;
  private readonly state: SeriesState;

  constructor(
    readonly series: MonitoredSeries,
    newId: () => string,
  ) {
    this.state = series.state;
    this.items = new OpenItems(series.state.open, newId);
  }

  get changes(): Change[] {
    return this.items.changes;
  }

  /** When `wake` next has something to do. */
  get wakeAt(): number | null {
    const { due, heldUntil } = this.state;
    const late = due && !this.items.has("late") ? due.late : null;
    return heldUntil === undefined ? late : Math.min(heldUntil, late ?? Infinity);
  }

  /** Takes in a report, and returns the metrics to keep for trends with the warnings for its sender. */
  receive(report: IncomingReport, now: number): { tracked: Metric[]; warnings: string[] } {
    const { state } = this;
    const previousAt = state.newest?.at ?? report.at;
    const [waited, moved] = [now - state.rhythm.last, report.at - previousAt];
    // Periods that race ahead of the clock, or run backwards, are history being filled in.
    const isBackfill = waited < HOUR && Math.abs(moved) >= 30 * MINUTE && Math.abs(moved) > 10 * waited;
    const hold = isBackfill && now - report.at > moved + DAY;

    noteArrival(state.rhythm, now, isBackfill);
    this.items.closeAll("late");
    if (!awaitsSameRun(this.series.schedule, state.due?.expected, now)) this.expectNext();
    const check = { series: this.series, items: this.items, id: report.id, at: report.at, hold };
    checkStatus(check, report);

    const warnings: string[] = [];
    const tracked =
      moved < 0 ? report.metrics.slice(0, METRICS_PER_SERIES) : checkContent(check, report, warnings);
    if (tracked.length < report.metrics.length) warnings.push(TOO_MANY_METRICS);

    if (!hold) this.items.announceHeld();
    const isHolding = state.open.some((entry) => entry.held);
    state.heldUntil = isHolding ? now + Math.min(Math.max(3 * SECOND, 3 * waited), LONGEST_HOLD) : undefined;
    return { tracked, warnings };
  }

  /** Opens what the passing of time alone has made due. */
  wake(now: number): void {
    const { state } = this;
    if (state.heldUntil !== undefined && state.heldUntil <= now) {
      this.items.announceHeld();
      state.heldUntil = undefined;
    }
    if (!state.due || state.due.late > now || this.items.has("late")) return;
    const message = this.lateSentence(now);
    this.items.open("late", now, { kind: "late", severity: "warning", message, report_id: null });
  }

  lateSentence(now: number): string {
    const { rhythm } = this.state;
    return say.lateSentence(this.series, now - rhythm.last, say.habit(this.series.schedule, rhythm));
  }

  /** Gives one more interval to a report that was due while the server was down, and so could not be filed. */
  excuseDowntime(downSince: number, now: number): void {
    const { due, rhythm } = this.state;
    if (!due || due.expected > now || this.items.has("late")) return;
    if (due.expected < downSince && due.late > now) return;
    this.expectNext({ ...rhythm, last: now });
  }

  reschedule(schedule: Schedule, now: number): void {
    this.series.schedule = schedule;
    this.expectNext();
    if ((this.state.due?.late ?? Infinity) > now) this.items.closeAll("late", "dismissed");
    this.wake(now);
  }

  /** An archived series is never late. One that is put back has a whole interval to report in. */
  setArchived(archived: boolean, now: number): void {
    if (archived === this.series.archived) return;
    this.series.archived = archived;
    if (archived) for (const entry of [...this.state.open]) this.items.close(entry, "dismissed");
    this.expectNext({ ...this.state.rhythm, last: now });
  }

  /** Its newest report was deleted. Whatever comes after the one that is now last is news again, and no backfill. */
  rewind(last: { at: number; period: string | null } | null): void {
    const { newest, open } = this.state;
    this.state.newest = last && newest && { ...newest, ...last };
    for (const entry of open) entry.at = Math.min(entry.at, last?.at ?? 0);
  }

  /** Applies the new rule at once to the series' newest report. */
  addRule(rule: Rule, newest: { id: string; metrics: Metric[] } | null, now: number): void {
    this.series.rules.push(rule);
    if (!newest) return;
    const check = { series: this.series, items: this.items, id: newest.id, at: now, hold: false };
    checkRule(check, rule, newest.metrics);
  }

  removeRule(id: string): void {
    this.series.rules = this.series.rules.filter((rule) => rule.id !== id);
    this.items.closeAll(`rule:${id}`, "dismissed");
  }

  private expectNext(rhythm = this.state.rhythm): void {
    const next = this.series.archived ? null : nextExpected(this.series.schedule, rhythm);
    this.state.due = next && { expected: Math.round(next.at), late: Math.round(next.at + next.grace) };
  }
}
