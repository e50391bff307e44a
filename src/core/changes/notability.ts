import { columnName } from "@/core/rows/table";
import { mean, median } from "@/core/series/statistics";
import { isTimeUnit } from "@/core/values/convert";
import { toneOfState } from "@/core/view/shapes/states";

interface NumberChange {
  kind: "number";
  /** Its key or label. */
  name: string;
  unit: string | null;
  before: number;
  after: number;
  /** Its values before `before`, newest first. They tell how far it usually moves. */
  earlier: number[];
  /** How many reports apart the two values are. Default: 1. */
  steps?: number;
  /** Its size beside the largest number of its kind that moved, from 0 to 1. Default: 1. */
  share?: number;
  /** It is in the row that totals its table. */
  isTotal?: boolean;
}

/** How notable each kind of change is, where there is no size to judge. */
const FIXED = {
  /** Rows came or went in a list whose rows usually stay. */
  membership: 0.7,
  /** A list that brings its own rows or events each time has brought more. */
  arrivals: 0.5,
  value: 0.35,
  /** Something is no longer sent, or is sent for the first time. */
  presence: 0.2,
  edit: 0.15,
  rewrite: 0.1,
};

export type Change = NumberChange | { kind: "state"; after: string } | { kind: keyof typeof FIXED };

const STATES = { danger: 0.95, warning: 0.85, ok: 0.8, other: 0.75 };
/** What a number approaches, however far it moves. A timing stays below any change of state. */
const CEILINGS = { number: 0.9, timing: 0.6 };
/** A move of this many usual moves is halfway to the ceiling. */
const HALFWAY = 4;
/** The usual move as a share of the value: where there is too little history, and where it has never moved. */
const [ASSUMED_MOVE, SMALLEST_MOVE] = [0.1, 0.005];
const FEWEST_MOVES = 3;
/** A total speaks for its rows, and a percentage for the counts behind it. */
const WEIGHTS = { total: 2, percentage: 1.1, derived: 0.01 };

const TIMING = /(?:^| )(?:time|duration|elapsed|runtime|took)(?: |$)/;
/** A number that is itself a change swings widely, and repeats what the number behind it says. */
const DERIVED = /(?:^| )(?:change|delta|diff|growth|variance|vs|wow|mom|yoy|dod)(?: |$)/;

/** How notable a change is, from 0 to 1. Whatever ranks changes, within a report or between series, uses this. */
export function notabilityOf(change: Change): number {
  if (change.kind === "state") return STATES[toneOfState(change.after) ?? "other"];
  if (change.kind !== "number") return FIXED[change.kind];

  const name = columnName({ key: change.name });
  const isTiming = isTimeUnit(change.unit) || TIMING.test(name);
  const weight =
    Math.sqrt(change.share ?? 1) *
    (DERIVED.test(name) ? WEIGHTS.derived : 1) *
    (change.isTotal ? WEIGHTS.total : 1) *
    (change.unit === "%" ? WEIGHTS.percentage : 1);
  const size = Math.min(usualMovesIn(change) * weight, Number.MAX_SAFE_INTEGER) || 0;
  return (CEILINGS[isTiming ? "timing" : "number"] * size) / (size + HALFWAY);
}

/** How many of its usual moves a number has made. For a running total, only the unexpected part counts. */
function usualMovesIn({ before, after, earlier, steps = 1 }: NumberChange): number {
  const move = after - before;
  const level = Math.max(Math.abs(before), Math.abs(after));
  const moves = earlier.map((value, at) => (earlier[at - 1] ?? before) - value);
  if (moves.length < FEWEST_MOVES) return Math.abs(move) / (level * ASSUMED_MOVE);

  const sizes = moves.map(Math.abs);
  const usual = median(sizes) || mean(sizes) || level * SMALLEST_MOVE;
  const isSteady = moves.every((each) => Math.sign(each) === Math.sign(move));
  return Math.min(Math.abs(move), isSteady ? Math.abs(move / steps - median(moves)) : Infinity) / usual;
}
