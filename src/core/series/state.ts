import type { Entry } from "@/core/attention/open-items";
import type { Rule } from "@/core/attention/rule";
import type { Source } from "@/core/attention/sentences";
import type { Baseline } from "@/core/attention/unusual";
import type { Field } from "@/core/fields/field";
import type { Metric } from "@/core/fields/metric";
import type { Status } from "@/core/report/vocabulary";
import type { KeyMemory } from "@/core/rows/learn-key";
import type { TableOutline } from "./outline";
import { newRhythm, type Rhythm } from "./rhythm";
import type { Schedule } from "./schedule";

export interface MonitoredSeries extends Source {
  id: string;
  archived: boolean;
  schedule: Schedule;
  rules: Rule[];
  state: SeriesState;
}

/** What a series is told of a report. */
export interface IncomingReport {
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

/** All that a series has learned, in a kilobyte or two of JSON. It outlives the reports. */
export interface SeriesState {
  rhythm: Rhythm;
  /** Counts the reports that were the newest when they came. */
  turn: number;
  newest: { at: number; period: string | null; version: number } | null;
  /** Those of its newest report first, in their order. */
  metrics: MetricState[];
  tables: TableState[];
  open: Entry[];
  /** When the next report should come, and when the series will be late without it. */
  due: { expected: number; late: number } | null;
  /** When to announce the items that a backfill left held. */
  heldUntil?: number;
}

export interface MetricState extends Field, Baseline {
  /** The unit that it last came in, which is that of its baseline. */
  unit?: string;
  /** Its absence is no reason to warn the sender. */
  mayGo?: boolean;
  /** The series' `turn` when a report last had it. */
  turn: number;
}

interface TableState {
  id: string;
  turn: number;
  isEmpty?: boolean;
  /** The rest is as of the last time that it had rows. */
  columns: string[];
  rows: number;
  sample: number[];
  /** Missing until a table that an earlier version tracked next has rows. */
  rowKey?: KeyMemory;
  /** Rises when its rows carry over from one report to the next, and falls when they do not. */
  carries: number;
}

/** A metric or table that has been missing for so many reports is forgotten, which makes room for others. */
export const FORGOTTEN_AFTER = 30;

export function newSeriesState(now: number): SeriesState {
  return { rhythm: newRhythm(now), turn: 0, newest: null, metrics: [], tables: [], open: [], due: null };
}
