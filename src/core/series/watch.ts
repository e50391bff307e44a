import type { Change } from "@/core/attention/item";
import { judgeContent, judgeRule, judgeStatus } from "@/core/attention/judge-report";
import { Ledger } from "@/core/attention/ledger";
import type { Rule } from "@/core/attention/rule";
import * as say from "@/core/attention/sentences";
import { DAY, HOUR, MINUTE, SECOND } from "@/core/time";
import type { Metric } from "@/core/view/view";
import type { Arrival, Memory, WatchedSeries } from "./memory";
import { noteArrival } from "./rhythm";
import { awaitsSameRun, nextExpected, type Schedule } from "./schedule";
import { METRICS_PER_SERIES } from "./track-metrics";
import { TOO_MANY_METRICS } from "./warnings";

const LONGEST_HOLD = 5 * MINUTE;

/** The state machine of one series. It changes the series' memory in place, and collects what opens and closes. */
export class Watch {
  private readonly ledger: Ledger;
  private readonly memory: Memory;

  constructor(
    readonly series: WatchedSeries,
    newId: () => string,
  ) {
    this.memory = series.memory;
    this.ledger = new Ledger(series.memory.open, newId);
  }

  get changes(): Change[] {
    return this.ledger.changes;
  }

  /** When `wake` next has something to do. */
  get wakeAt(): number | null {
    const { due, heldUntil } = this.memory;
    const late = due && !this.ledger.has("late") ? due.late : null;
    return heldUntil === undefined ? late : Math.min(heldUntil, late ?? Infinity);
  }

  /** Takes in a report, and returns the metrics to keep for trends with the warnings for its sender. */
  receive(report: Arrival, now: number): { tracked: Metric[]; warnings: string[] } {
    const { memory } = this;
    const previousAt = memory.newest?.at ?? report.at;
    const [waited, moved] = [now - memory.rhythm.last, report.at - previousAt];
    // Periods that race ahead of the clock, or run backwards, are history being filled in.
    const isBackfill = waited < HOUR && Math.abs(moved) >= 30 * MINUTE && Math.abs(moved) > 10 * waited;
    const hold = isBackfill && now - report.at > moved + DAY;

    noteArrival(memory.rhythm, now, isBackfill);
    this.ledger.closeAll("late");
    if (!awaitsSameRun(this.series.schedule, memory.due?.expected, now)) this.expectNext();
    const occasion = { series: this.series, ledger: this.ledger, id: report.id, at: report.at, hold };
    judgeStatus(occasion, report);

    const warnings: string[] = [];
    const tracked =
      moved < 0 ? report.metrics.slice(0, METRICS_PER_SERIES) : judgeContent(occasion, report, warnings);
    if (tracked.length < report.metrics.length) warnings.push(TOO_MANY_METRICS);

    if (!hold) this.ledger.announceHeld();
    const isHolding = memory.open.some((entry) => entry.held);
    memory.heldUntil = isHolding ? now + Math.min(Math.max(3 * SECOND, 3 * waited), LONGEST_HOLD) : undefined;
    return { tracked, warnings };
  }

  /** Opens what the passing of time alone has made due. */
  wake(now: number): void {
    const { memory } = this;
    if (memory.heldUntil !== undefined && memory.heldUntil <= now) {
      this.ledger.announceHeld();
      memory.heldUntil = undefined;
    }
    if (!memory.due || memory.due.late > now || this.ledger.has("late")) return;
    const message = this.lateSentence(now);
    this.ledger.open("late", now, { kind: "late", severity: "warning", message, report_id: null });
  }

  lateSentence(now: number): string {
    const { rhythm } = this.memory;
    return say.lateSentence(this.series, now - rhythm.last, say.habit(this.series.schedule, rhythm));
  }

  /** Gives one more interval to a report that was due while the server was down, and so could not be filed. */
  excuseDowntime(downSince: number, now: number): void {
    const { due, rhythm } = this.memory;
    if (!due || due.expected > now || this.ledger.has("late")) return;
    if (due.expected < downSince && due.late > now) return;
    this.expectNext({ ...rhythm, last: now });
  }

  reschedule(schedule: Schedule, now: number): void {
    this.series.schedule = schedule;
    this.expectNext();
    if ((this.memory.due?.late ?? Infinity) > now) this.ledger.closeAll("late", "dismissed");
    this.wake(now);
  }

  /** An archived series is never late. One that is put back has a whole interval to report in. */
  setArchived(archived: boolean, now: number): void {
    if (archived === this.series.archived) return;
    this.series.archived = archived;
    if (archived) for (const entry of [...this.memory.open]) this.ledger.close(entry, "dismissed");
    this.expectNext({ ...this.memory.rhythm, last: now });
  }

  /** Its newest report was deleted. Whatever comes after the one that is now last is news again, and no backfill. */
  rewind(last: { at: number; period: string | null } | null): void {
    const { newest, open } = this.memory;
    this.memory.newest = last && newest && { ...newest, ...last };
    for (const entry of open) entry.at = Math.min(entry.at, last?.at ?? 0);
  }

  /** Applies the new rule at once to the series' newest report. */
  addRule(rule: Rule, newest: { id: string; metrics: Metric[] } | null, now: number): void {
    this.series.rules.push(rule);
    if (!newest) return;
    const occasion = { series: this.series, ledger: this.ledger, id: newest.id, at: now, hold: false };
    judgeRule(occasion, rule, newest.metrics);
  }

  removeRule(id: string): void {
    this.series.rules = this.series.rules.filter((rule) => rule.id !== id);
    this.ledger.closeAll(`rule:${id}`, "dismissed");
  }

  private expectNext(rhythm = this.memory.rhythm): void {
    const next = this.series.archived ? null : nextExpected(this.series.schedule, rhythm);
    this.memory.due = next && { expected: Math.round(next.at), late: Math.round(next.at + next.grace) };
  }
}
