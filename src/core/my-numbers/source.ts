import type { Field } from "@/core/fields/field";
import { pairMetrics } from "@/core/fields/metric";
import type { FieldStats, Summary } from "@/core/trends/summary";

/** Which number to take from each report. */
export interface Wanted extends Pick<Field, "field" | "path"> {
  /** Set for a total across series, which has one unit. Otherwise the number is in the unit that it last came in. */
  unit?: string | null;
}

export function fieldIn({ fields }: Summary, wanted: Wanted): FieldStats | undefined {
  return pairMetrics([wanted], fields)[0];
}
