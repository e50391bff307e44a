import type { Rule } from "@/core/attention/rule";
import { spanOf } from "@/core/report/period";
import { type History, rounded } from "@/core/series/history";
import { reachOf } from "@/core/series/periods";
import type { MetricState, SeriesState, TableState } from "@/core/series/state";
import { FIRST_RELEASE_DECIMAL, guessField } from "./adopt-fields";
import { type OldEntry, upgradeEntry } from "./first-release-items";

// This folder holds all that is known of the JSON that 0.1.0 stored.

/** The `version` of the points that 0.1.0 derived. */
export const FIRST_RELEASE_VERSION = 0;

interface OldMetricState {
  label: string;
  unit?: string;
  turn: number;
  recent: string;
  extremes: string;
  odd?: string;
  spike?: [at: number, value: number];
}
interface OldState extends Pick<SeriesState, "rhythm" | "due"> {
  turn: number;
  newest: SeriesState["current"];
  metrics: OldMetricState[];
  tables: (Omit<TableState, "lastSeen"> & { turn: number })[];
  open: OldEntry[];
  heldUntil?: number;
}
type OldRule = Omit<Rule, "field" | "path">;

/** Cheap enough to ask of every filing. */
export const isFirstReleaseState = (json: string): boolean => json.includes('"newest":');

/** A series' stored state, whichever release wrote it. */
export function readState(json: string): SeriesState {
  if (!isFirstReleaseState(json)) return JSON.parse(json) as SeriesState;
  const { rhythm, due, turn, newest, metrics, tables, open, heldUntil } = JSON.parse(json) as OldState;
  const [period_start = null, period_end = null] = newest?.period?.split("/") ?? [];
  const span = spanOf({ period_start, period_end });
  return {
    rhythm,
    due,
    reportNumber: turn,
    current: newest,
    deferredUntil: heldUntil,
    periodsReach: reachOf(span, rhythm.last),
    lastRunEnd: span?.last,
    latestBounds: span ?? undefined,
    metrics: metrics.map(upgradeMetric),
    tables: tables.map(({ turn: lastSeen, ...table }) => ({ ...table, lastSeen })),
    open: open.map(upgradeEntry),
  };
}

/** A series' stored rules, whichever release wrote them. */
export function readRules(json: string): Rule[] {
  return (JSON.parse(json) as (Rule | OldRule)[]).map((rule) =>
    "field" in rule ? rule : { ...rule, ...guessField(rule.metric, rule.unit) },
  );
}

function upgradeMetric({ label, unit, turn, recent, extremes, odd, spike }: OldMetricState): MetricState {
  return {
    ...guessField(label, unit ?? null),
    label,
    unit,
    lastSeen: turn,
    // It may be something that is no longer read as a number, which is no fault of its sender.
    mayGo: true,
    formerDecimal: FIRST_RELEASE_DECIMAL,
    recent: unpack(recent),
    extremes: unpack(extremes).values,
    outliers: odd ? unpack(odd) : undefined,
    spike,
  };
}

/** A sample was five base-64 digits, from "#" on without the backslash: a float's top 24 bits, then the weekday. */
function unpack(packed: string): History {
  const digits = [...packed].map((digit) => digit.charCodeAt(0) - 35 - Number(digit > "\\"));
  const samples = Array.from({ length: digits.length / 5 }, (_, at) => digits.slice(at * 5, at * 5 + 5));
  const bits = Uint32Array.from(
    samples,
    (each) => each.slice(0, 4).reduce((all, six) => all * 64 + six) * 256,
  );
  return {
    values: [...new Float32Array(bits.buffer)].map(rounded),
    weekdays: samples.map((each) => each[4] ?? 0),
  };
}
