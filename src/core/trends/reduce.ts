import type { Stats } from "./summary";
import type { Reducer } from "./trend";

/** Rounds away the error of adding fractions, so that 0.1 and 0.2 make 0.3. */
export const tidySum = (sum: number): number => (Number.isInteger(sum) ? sum : Number(sum.toPrecision(14)));

/** One value for many, and the report behind it: for a sum or a mean, the last. */
export function reduceStats(stats: Stats, reducer: Reducer): { value: number; seq: number } {
  const { sum, count, low, high, last } = stats;
  if (count === 1 || reducer === "last") return last;
  if (reducer === "min" || reducer === "max") return reducer === "min" ? low : high;
  return { value: tidySum(reducer === "sum" ? sum : sum / count), seq: last.seq };
}
