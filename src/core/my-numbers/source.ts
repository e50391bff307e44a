import type { Field } from "@/core/fields/field";
import { pairMetrics } from "@/core/fields/metric";
import { sameTotalAmong } from "@/core/totals/same-total";
import type { FieldStats, Summary } from "@/core/trends/summary";

/** Which number to take from each report. */
export interface Wanted extends Pick<Field, "field" | "path"> {
  /** Set for a total across series, which has one unit. Otherwise the number is in the unit that it last came in. */
  unit?: string | null;
}

export function fieldIn({ fields }: Summary, wanted: Wanted): FieldStats | undefined {
  return pairMetrics([wanted], fields)[0];
}

/** The same reports with only the wanted number, which is all that is worth holding of many series. */
export function onlyWanted(summary: Summary, wanted: Wanted): Summary {
  const field = fieldIn(summary, wanted);
  return { ...summary, fields: field ? [field] : [] };
}

/** Of several series that have only the wanted number, the values that belong in its total in this unit. */
export function withinTotal(histories: Summary[][], unit: string | null): Summary[][] {
  const stats = histories.flat().flatMap(({ fields }) => fields.flatMap((field) => field.stats));
  const isSameTotal = sameTotalAmong([...new Set([unit, ...stats.map((each) => each.unit)])]);
  const within = (field: FieldStats): FieldStats => ({
    ...field,
    stats: field.stats.filter((each) => isSameTotal(unit, each.unit)),
  });
  return histories.map((history) => history.map((each) => ({ ...each, fields: each.fields.map(within) })));
}
