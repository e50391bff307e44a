import {
  checkAgainstHistory,
  type CheckContext,
  checkRule,
  checkStatus,
} from "@/core/attention/check-report";
import type { ItemChange, ItemContent } from "@/core/attention/item";
import { OpenItems } from "@/core/attention/open-items";
import type { Rule } from "@/core/attention/rule";
import { METRICS_PER_SERIES } from "@/core/fields/metric";
import { DAY, HOUR, MINUTE, SECOND } from "@/core/time";
import { Lateness } from "./lateness";
import { reachOf, standingOf } from "./periods";
import type { Schedule } from "./schedule";
import type { IncomingReport, MonitoredSeries, ReportContent, SeriesState } from "./state";
import { TOO_MANY_METRICS } from "./warnings";

/** The clocks of several servers may differ by this much without one of them being wrong. */
export const CLOCK_TOLERANCE = MINUTE;
const LONGEST_DEFERRAL = 5 * MINUTE;

/** The state machine of one series. It changes the series in place, and collects what that does to its items. */
export class SeriesMonitor {
  readonly items: OpenItems;
  readonly lateness: Lateness;
  private readonly state: SeriesState;

  constructor(
    readonly series: MonitoredSeries,
    newId: () => string,
  ) {
    this.state = series.state;
    this.items = new OpenItems(series.state.open, newId);
    this.lateness = new Lateness(series, this.items);
  }

  get changes(): ItemChange[] {
    return this.items.changes;
  }

  /** When `wake` next has something to do. */
  get wakeAt(): number | null {
    const first = Math.min(this.state.deferredUntil ?? Infinity, this.lateness.deadline ?? Infinity);
    return first === Infinity ? null : first;
  }

  /** The latest reading of the clock that the state depends on. */
  get clockAt(): number {
    const { rhythm, lastArrival, due } = this.state;
    return Math.max(
      rhythm.last,
      lastArrival?.receivedAt ?? 0,
      due?.from ?? 0,
      ...this.items.about("late").map(({ at }) => at),
    );
  }

  /** Takes in a report. Says whether it is now the current one, and what to warn its sender of. */
  receive(report: IncomingReport, now: number): { isCurrent: boolean; warnings: string[] } {
    const { state, items } = this;
    const { at, span } = report;
    const previous = state.lastArrival ?? { at: state.current?.at ?? at, receivedAt: state.rhythm.last };
    const [waited, moved] = [now - previous.receivedAt, at - previous.at];
    // Periods that race ahead of the clock, or run backwards, are a backfill.
    const isBackfill = waited < HOUR && Math.abs(moved) >= 30 * MINUTE && Math.abs(moved) > 10 * waited;
    const defers = isBackfill && moved > 0 && now - at > moved + DAY;
    state.lastArrival = { at, receivedAt: now };

    const standing = standingOf(state, span);
    const isCurrent = standing === "current";
    const reach = reachOf(span, now);
    if (reach !== undefined) state.periodsReach = Math.max(reach, state.periodsReach ?? reach);
    if (isCurrent) {
      this.lateness.noteReport(span, now, isBackfill);
      state.closedByArchiving = undefined;
    }

    const check = { series: this.series, items, report, at, isCurrent, defers, mayResolve: true };
    checkStatus(check);
    const warnings = isCurrent ? checkAgainstHistory(check, report) : [];
    if (standing !== "history") for (const rule of this.series.rules) checkRule(check, rule);
    if (report.metrics.length > METRICS_PER_SERIES) warnings.push(TOO_MANY_METRICS);

    if (!defers) items.announceDeferred();
    const wait = Math.min(Math.max(3 * SECOND, 3 * waited), LONGEST_DEFERRAL);
    state.deferredUntil = state.open.some((entry) => entry.deferred) ? now + wait : undefined;
    return { isCurrent, warnings };
  }

  /** Opens what the passing of time alone has made due. */
  wake(now: number): void {
    if ((this.state.deferredUntil ?? Infinity) <= now) {
      this.items.announceDeferred();
      this.state.deferredUntil = undefined;
    }
    this.lateness.check(now);
  }

  /**
   * Drops the times that were read from a clock which ran ahead, or the series would wait for them to come.
   * `lastRightTime` is when the clock was last read before it jumped, if that is known.
   */
  correctClock(now: number, lastRightTime = now): void {
    if (this.clockAt <= now + CLOCK_TOLERANCE) return;
    const { state } = this;
    const time = Math.min(now, lastRightTime);
    this.lateness.setBack(time, now);
    for (const each of [state.current, ...state.open]) if (each && each.at > now) each.at = time;
    if ((state.periodsReach ?? 0) > now) state.periodsReach = state.lastRunEnd = undefined;
    if (state.deferredUntil !== undefined) state.deferredUntil = now;
    state.lastArrival = undefined;
  }

  reschedule(schedule: Schedule, now: number): void {
    this.series.schedule = schedule;
    this.lateness.reconsider(now);
    this.wake(now);
  }

  archive(): void {
    const { state } = this;
    this.series.archived = true;
    this.lateness.expectAfter(state.rhythm.last);
    const open = state.open.filter((entry) => !entry.dismissed);
    state.closedByArchiving = open.filter((entry) => !entry.deferred);
    for (const entry of open) this.items.close(entry, "dismissed");
  }

  /** `closedItems` are those of `closedByArchiving` that are still stored, by id. Returns each reopened one's new id, by its old. */
  restore(closedItems: Map<string, ItemContent & { openedAt: Date }>, now: number): Map<string, string> {
    const { state, items, lateness } = this;
    this.series.archived = false;
    const closed = state.closedByArchiving ?? [];
    state.closedByArchiving = undefined;

    // Unless it was late already, a series that fell due while it was archived gets a whole interval.
    lateness.expectAfter(state.rhythm.last);
    const wasLate = [...closed, ...state.open].some(({ cause }) => cause === "late");
    const isOverdue = (state.due?.late ?? Infinity) <= now;
    if (isOverdue && !wasLate) lateness.expectAfter(now);

    const reopened = new Map<string, string>();
    for (const entry of closed) {
      const item = closedItems.get(entry.id);
      const hasSuccessor = items.about(entry.cause).some((each) => !each.dismissed);
      if (!item || hasSuccessor || (entry.cause === "late" && !isOverdue)) continue;
      const { openedAt, ...content } = item;
      reopened.set(entry.id, items.reopen(entry, content, openedAt));
    }
    this.wake(now);
    return reopened;
  }

  /** The current report was deleted, and `last` takes its place. Whatever comes after that one is news again. */
  rewind(last: { at: number; period: string | null } | null, now: number): void {
    const { state } = this;
    const at = Math.min(last?.at ?? 0, now);
    state.current = last && state.current && { ...state.current, at, period: last.period };
    state.lastArrival = undefined;
    for (const entry of state.open) entry.at = Math.min(entry.at, at);
  }

  /** Makes sure that all that is wrong in the current report has an item, after something other than a report. */
  recheck(report: ReportContent): void {
    const check = this.checkOf(report);
    checkStatus(check);
    for (const rule of this.series.rules) checkRule(check, rule);
  }

  /** Like `recheck` for its status alone, which needs no payload. */
  recheckStatus(report: Pick<ReportContent, "id" | "title" | "status" | "preview">): void {
    checkStatus(this.checkOf({ ...report, metrics: [], texts: [], tables: [] }));
  }

  /** Adds a rule, or replaces the one with its id, and applies it at once to the current report. */
  setRule(rule: Rule, current: ReportContent | null): void {
    const { rules } = this.series;
    const index = rules.findIndex(({ id }) => id === rule.id);
    rules[index < 0 ? rules.length : index] = rule;
    this.closeItemsOf(rule.id);
    if (current) checkRule(this.checkOf(current), rule);
  }

  removeRule(id: string): void {
    this.series.rules = this.series.rules.filter((rule) => rule.id !== id);
    this.closeItemsOf(id);
  }

  private closeItemsOf(ruleId: string): void {
    const { state } = this;
    for (const cause of [`rule:${ruleId}`, `unchecked:${ruleId}`] as const) {
      this.items.closeAll(cause, "dismissed");
      state.closedByArchiving = state.closedByArchiving?.filter((entry) => entry.cause !== cause);
    }
  }

  private checkOf(report: ReportContent): CheckContext {
    const { series, items, state } = this;
    return {
      series,
      items,
      report,
      at: state.current?.at ?? 0,
      isCurrent: true,
      defers: false,
      mayResolve: false,
    };
  }
}
