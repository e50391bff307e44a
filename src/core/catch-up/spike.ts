import { farOutside } from "@/core/attention/outliers";
import { notabilityOf } from "@/core/changes/notability";
import { short } from "@/core/changes/wording";
import type { Summary } from "@/core/trends/summary";
import { formatNumber } from "@/core/values/format";

/** A number that went beyond both its first and its last value, which comparing two reports cannot show. */
export interface Spike {
  /** "Errors 3 → 400 → 3" */
  summary: string;
  notability: number;
  /** It went too far to be taken for noise. */
  isFar: boolean;
}

/** The most notable among these reports' numbers. */
export function findSpike({ fields }: Summary): Spike | undefined {
  const spikes = fields.flatMap(({ label, stats }) =>
    stats.flatMap(({ unit, first, last, low, high }) => {
      const ends = [first.value, last.value];
      const peaks = [high.value, low.value].filter((value) => !ends.includes(value));
      return peaks.map((peak) => ({
        summary: `${short(label)} ${[first.value, peak, last.value].map((value) => formatNumber(value, unit)).join(" → ")}`,
        notability: notabilityOf({
          kind: "number",
          name: label,
          unit,
          before: first.value,
          after: peak,
          earlier: [],
        }),
        isFar: farOutside(ends, peak, unit) !== null,
      }));
    }),
  );
  return spikes.sort((a, b) => +b.isFar - +a.isFar || b.notability - a.notability)[0];
}
