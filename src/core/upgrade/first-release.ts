import type { Rule } from "@/core/attention/rule";
import { type History, rounded } from "@/core/series/history";
import type { MetricState, SeriesState } from "@/core/series/state";
import { guessField } from "./adopt-fields";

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
type OldState = Omit<SeriesState, "metrics"> & { metrics: OldMetricState[]; emptyLists?: string[] };
type OldRule = Omit<Rule, "field" | "path">;

/** A series' stored state, whichever release wrote it. */
export function readState(json: string): SeriesState {
  const state = JSON.parse(json) as SeriesState | OldState;
  if (!isOld(state)) return state;
  const { emptyLists, metrics, ...rest } = state;
  return { ...rest, metrics: metrics.map(upgradeMetric) };
}

function isOld(state: SeriesState | OldState): state is OldState {
  return typeof state.metrics[0]?.recent === "string";
}

/** A series' stored rules, whichever release wrote them. */
export function readRules(json: string): Rule[] {
  return (JSON.parse(json) as (Rule | OldRule)[]).map((rule) =>
    "field" in rule ? rule : { ...rule, ...guessField(rule.metric) },
  );
}

function upgradeMetric({ label, unit, turn, recent, extremes, odd, spike }: OldMetricState): MetricState {
  return {
    ...guessField(label),
    ...{ label, unit, turn },
    // It may be something that is no longer read as a number, which is no fault of its sender.
    mayGo: true,
    recent: unpack(recent),
    extremes: unpack(extremes).values,
    odd: odd ? unpack(odd) : undefined,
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
