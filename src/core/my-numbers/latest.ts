import { statsIn, type Summary } from "@/core/trends/summary";
import { addUp } from "@/core/values/sum";
import type { Figure } from "./schemas";
import { fieldIn, type Wanted } from "./source";

/** The sum of each series' latest value. `histories` holds the last few reports of each, newest first. */
export function latestFigure(histories: Summary[][], wanted: Wanted): Omit<Figure, "filed_at"> {
  const fields = histories.map((history) => history.map((summary) => fieldIn(summary, wanted)));
  const newest = fields.flat().find(Boolean);
  const unit = wanted.unit === undefined ? (newest?.stats[0]?.unit ?? null) : wanted.unit;
  const lines = fields.map((line) =>
    line.map((field) => field?.stats.flatMap((stats) => statsIn(unit, stats)?.last.value ?? [])[0]),
  );

  const length = Math.max(0, ...lines.map((line) => line.length));
  const totals = Array.from({ length }, (_, back) => {
    const values = lines.flatMap((line) => line[back] ?? []);
    return values.length > 1 ? addUp(values) : (values[0] ?? null);
  });
  // A number that has stopped coming shows its last value, with a caveat and no change.
  const isMissing = totals[0] == null;
  return {
    value: totals.find((total) => total !== null) ?? null,
    unit,
    text: wanted.unit === undefined ? newest?.text : undefined,
    good: newest?.good,
    before: isMissing ? null : (totals[1] ?? null),
    chart: totals
      .slice(
        totals.findIndex((total) => total !== null),
        totals.findLastIndex((total) => total !== null) + 1,
      )
      .reverse(),
    caveat: isMissing ? "missing" : null,
  };
}
