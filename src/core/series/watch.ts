import type { Change } from "@/core/attention/item";
import { Ledger } from "@/core/attention/ledger";
import { crossing, type Rule } from "@/core/attention/rule";
import * as say from "@/core/attention/sentences";
import type { Status } from "@/core/report/vocabulary";
import { DAY, HOUR, MINUTE, SECOND } from "@/core/time";
import type { Metric } from "@/core/view/view";
import type { Memory } from "./memory";
import type { TableOutline } from "./outline";
import { noteArrival } from "./rhythm";
import { nextExpected, type Schedule } from "./schedule";
import { METRICS_PER_SERIES, trackMetrics } from "./track-metrics";
import { trackTables } from "./track-tables";
import { lostWarning, TOO_MANY_METRICS } from "./warnings";

export interface WatchedSeries extends say.Source {
  id: string;
  archived: boolean;
  schedule: Schedule;
  rules: Rule[];
  memory: Memory;
}

export interface Arrival {
  id: string;
  /** Where it lies in the series. */
  at: number;
  period: string | null;
  title: string;
  status: Status;
  schema_version: number;
  metrics: Metric[];
  tables: TableOutline[];
}

/** Whose numbers are being judged, and whether what they open must wait. */
interface Occasion {
  id: string;
  at: number;
  hold: boolean;
}

const OPEN_INCIDENTS = 10;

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
    this.expectNext();
    this.judgeStatus(report, hold);

    const warnings: string[] = [];
    const tracked =
      moved < 0
        ? report.metrics.slice(0, METRICS_PER_SERIES)
        : this.judgeContent(report, previousAt, hold, warnings);
    if (tracked.length < report.metrics.length) warnings.push(TOO_MANY_METRICS);

    if (!hold) this.ledger.announceHeld();
    const isHolding = memory.open.some((entry) => entry.held);
    memory.heldUntil = isHolding ? now + Math.max(3 * SECOND, 3 * waited) : undefined;
    return { tracked, warnings };
  }

  /** Opens what the passing of time alone has made due. */
  wake(now: number): void {
    const { memory, series } = this;
    if (memory.heldUntil !== undefined && memory.heldUntil <= now) {
      this.ledger.announceHeld();
      memory.heldUntil = undefined;
    }
    if (!memory.due || memory.due.late > now || this.ledger.has("late")) return;
    const message = say.lateSentence(
      series,
      now - memory.rhythm.last,
      say.habit(series.schedule, memory.rhythm),
    );
    this.ledger.open("late", now, { kind: "late", severity: "warning", message, report_id: null });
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

  /** Applies the new rule at once to the series' newest report. */
  addRule(rule: Rule, newest: { id: string; metrics: Metric[] } | null, now: number): void {
    this.series.rules.push(rule);
    if (newest) this.judgeRule(rule, newest.metrics, { id: newest.id, at: now, hold: false });
  }

  removeRule(id: string): void {
    this.series.rules = this.series.rules.filter((rule) => rule.id !== id);
    this.ledger.closeAll(`rule:${id}`, "dismissed");
  }

  private expectNext(rhythm = this.memory.rhythm): void {
    const next = this.series.archived ? null : nextExpected(this.series.schedule, rhythm);
    this.memory.due = next && { expected: Math.round(next.at), late: Math.round(next.at + next.grace) };
  }

  private judgeStatus({ id, at, status, title }: Arrival, hold: boolean): void {
    const { ledger, memory, series } = this;
    const open = ledger.about("flagged");
    if (status === "ok") {
      for (const entry of open) if (entry.at <= at) ledger.close(entry);
      return;
    }

    const [oldest, last] = [open[0], open.at(-1)];
    const hasRhythm = memory.rhythm.every !== null || memory.due !== null;
    if (last?.severity === "warning" && status === "error") ledger.close(last, "replaced");
    // With a rhythm, this is the same trouble seen again; without one, it is another incident.
    else if (last && hasRhythm) return;
    else if (oldest && open.length >= OPEN_INCIDENTS) ledger.close(oldest, "replaced");

    const message = say.flaggedSentence(series, status, title);
    ledger.open("flagged", at, { kind: "flagged", severity: status, message, report_id: id }, hold);
  }

  private judgeContent(report: Arrival, previousAt: number, hold: boolean, warnings: string[]): Metric[] {
    const { ledger, memory, series } = this;
    const { id, at, period, schema_version: version } = report;
    const before = memory.newest;
    memory.turn++;
    memory.newest = { at, period, version };

    const corrects = period !== null && period === before?.period;
    const metrics = trackMetrics(memory, report.metrics, { at, previousAt, corrects });
    const tables = trackTables(memory, report.tables);
    const occasion = { id, at, hold };

    for (const rule of series.rules) this.judgeRule(rule, report.metrics, occasion);

    const [odd] = metrics.unusual;
    if (!odd) ledger.closeAll("unusual");
    else if (!ledger.has("unusual")) {
      const message = say.unusualSentence(series, odd.metric, odd.usual, metrics.unusual.length - 1);
      this.open("unusual", "unusual", message, occasion);
    }

    for (const table of report.tables) if (table.rows > 0) ledger.closeAll(`table:${table.id}`);
    for (const tableId of tables.forgotten) ledger.closeAll(`table:${tableId}`, "dismissed");
    for (const { table, rowsBefore } of tables.emptied) {
      if (ledger.has(`table:${table.id}`)) continue;
      this.open(`table:${table.id}`, "empty", say.emptySentence(series, table.title, rowsBefore), occasion);
    }

    const lost = metrics.lost.filter((label) => !memory.emptyLists?.includes(label));
    const emptyLists = report.tables
      .filter((table) => table.rows === 0)
      .map((table) => table.title ?? "Rows");
    memory.emptyLists = emptyLists.length > 0 ? emptyLists : undefined;
    if (before && version <= before.version) {
      if (lost.length > 0) warnings.push(lostWarning("metric", lost));
      if (tables.lostColumns.length > 0) warnings.push(lostWarning("column", tables.lostColumns));
    }
    return metrics.tracked;
  }

  private judgeRule(rule: Rule, metrics: Metric[], occasion: Occasion): void {
    const metric = metrics.find((each) => each.label === rule.metric);
    if (!metric) return;
    const cause = `rule:${rule.id}`;
    const [entry] = this.ledger.about(cause);
    const crossed = crossing(rule, metric.value);
    if (!entry) {
      if (crossed)
        this.open(cause, "threshold", say.thresholdSentence(this.series, metric, crossed), occasion);
    } else if (!crossed && (entry.easing || entry.held)) this.ledger.close(entry);
    else entry.easing = !crossed;
  }

  private open(
    cause: string,
    kind: "threshold" | "empty" | "unusual",
    message: string,
    { id, at, hold }: Occasion,
  ): void {
    this.ledger.open(cause, at, { kind, severity: "warning", message, report_id: id }, hold);
  }
}
