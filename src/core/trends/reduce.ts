import { tidySum } from "@/core/values/sum";
import type { Stats } from "./summary";
import type { Reducer } from "./trend";

/** One value for many, and the report behind it: for a sum or a mean, the last. */
export function reduceStats(stats: Stats, reducer: Reducer): { value: number; seq: number } {
  const { sum, count, low, high, last } = stats;
  if (count === 1 || reducer === "last") return last;
  if (reducer === "min" || reducer === "max") return reducer === "min" ? low : high;
  const total = tidySum(sum, Math.max(-low.value, high.value));
  return { value: reducer === "sum" ? total : tidySum(total / count), seq: last.seq };
}
