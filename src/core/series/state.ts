import type { Entry } from "@/core/attention/open-items";
import type { Rule, Verdict } from "@/core/attention/rule";
import type { Source } from "@/core/attention/sentences";
import type { Baseline } from "@/core/attention/unusual";
import type { Field } from "@/core/fields/field";
import type { Metric } from "@/core/fields/metric";
import type { TextField } from "@/core/fields/metrics";
import type { Span } from "@/core/report/period";
import type { Status } from "@/core/report/vocabulary";
import type { KeyMemory } from "@/core/rows/learn-key";
import type { RowKey } from "@/core/rows/table";
import type { Settings } from "@/core/settings/settings";
import type { DecimalMark } from "@/core/values/decimal-mark";
import type { TableOutline } from "./outline";
import { newRhythm, type Rhythm } from "./rhythm";
import type { Schedule } from "./schedule";

export interface MonitoredSeries extends Source {
  id: string;
  archived: boolean;
  schedule: Schedule;
  rules: Rule[];
  settings: Settings;
  state: SeriesState;
}

/** What the checks read of a report. */
export interface ReportContent {
  id: string;
  title: string;
  status: Status;
  /** Whether it carries a question that is open, or that a person has dealt with. */
  asks?: boolean;
  /** As JSON. */
  preview: string;
  metrics: Metric[];
  texts: TextField[];
  tables: TableOutline[];
  /** What limits on its rows found, where that was worked out ahead of the commit. */
  verdicts?: Map<string, Verdict>;
}

/** What limits read of a report. */
export type ReportNumbers = Pick<ReportContent, "metrics" | "texts" | "tables" | "verdicts">;

/** What a series is told of a new report. */
export interface IncomingReport extends ReportContent {
  /** Where it lies in the series. */
  at: number;
  span: Span | null;
  /** Shared with the report that it corrects, and with no other. */
  period: string | null;
  schema_version: number;
}

/** All that a series has learned, in a few kilobytes of JSON. It outlives the reports. */
export interface SeriesState {
  rhythm: Rhythm;
  /** Counts the reports that have been the current one. */
  reportNumber: number;
  /** The report that the series shows, and that its items speak of. */
  current: { at: number; period: string | null; version: number } | null;
  /** How far the reported periods reach. A report that ends before this is history. */
  periodsReach?: number;
  /** The latest start and the latest end of any period. A report that is past both corrects none. */
  latestBounds?: Span;
  /** The end of the period of the last report that counted as a run. */
  lastRunEnd?: number;
  /** The report that came last, whatever its period. A backfill shows in how the next one follows it. */
  lastArrival?: { at: number; receivedAt: number };
  /** The `troubleOf` of the last title that came with `ok`. A flagged report with that title names no trouble in it. */
  okTitle?: number;
  /** Those of its current report first, in their order. */
  metrics: MetricState[];
  tables: TableState[];
  /** The keys that its owner has chosen, each with its table's field. They overrule those that were learned. */
  chosenKeys?: { table: string; key: RowKey }[];
  open: Entry[];
  /** The items that archiving closed, which restoring opens again. */
  closedByArchiving?: Entry[];
  due: Deadline | null;
  /** When to announce the items that wait for the end of a backfill. */
  deferredUntil?: number;
}

/** When the next report should come, and when the series will be late without it. */
interface Deadline {
  expected: number;
  late: number;
  /** The reading of the clock that it was worked out from. */
  from?: number;
  /** Downtime has put it off already. */
  excused?: true;
}

export interface MetricState extends Field, Baseline {
  /** The decimal mark that its text has shown. */
  decimal?: DecimalMark;
  /** The mark that 0.1.0 read it with. */
  formerDecimal?: DecimalMark;
  /** Its absence is no reason to warn the sender. */
  mayGo?: boolean;
  /** The series' `reportNumber` when a report last had it. */
  lastSeen: number;
}

export interface TableState {
  id: string;
  lastSeen: number;
  isEmpty?: boolean;
  /** The rest is as of the last time that it had rows. */
  columns: string[];
  rows: number;
  sample: number[];
  /** Missing until a table that an earlier version tracked next has rows. */
  rowKey?: KeyMemory;
  /** Rises when its rows carry over from one report to the next, and falls when they do not. */
  carries: number;
  /** What is usual for the numbers of a small table, by a hash of each one's row and column. */
  cells?: Record<number, Baseline>;
}

/** A metric or table that has been missing for so many reports is forgotten, which makes room for others. */
export const FORGOTTEN_AFTER = 30;

export function newSeriesState(now: number): SeriesState {
  return {
    rhythm: newRhythm(now),
    reportNumber: 0,
    current: null,
    metrics: [],
    tables: [],
    open: [],
    due: null,
  };
}
