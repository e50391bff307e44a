import type { DecimalMark } from "@/core/values/decimal-mark";
import { doubtWarning } from "@/core/view/shapes/numeric";
import type { Field } from "./field";
import { type Metric, pairMetrics } from "./metric";

/** What a series knows of how it writes one of its metrics. */
export interface Notation extends Pick<Field, "field" | "path"> {
  unit?: string | null;
  decimal?: DecimalMark;
  /** The mark that an earlier release read it with. It only decides what nothing else can. */
  formerDecimal?: DecimalMark;
}

const MOST_WARNINGS = 3;

/**
 * Reads text such as `12.400` or `3M` in the light of the series, which a payload alone cannot do. A metric that
 * still reads two ways is left out, so that no guess reaches a trend or a limit.
 */
export function settleMetrics(
  metrics: Metric[],
  known: Notation[],
): { metrics: Metric[]; warnings: string[] } {
  if (!metrics.some(({ readings }) => readings)) return { metrics, warnings: [] };
  const earlierOf = pairMetrics(metrics, known);
  const warnings: string[] = [];

  const settled = metrics.flatMap(({ readings, isDoubtful, ...metric }, at) => {
    if (!readings) return metric;
    const earlier = earlierOf[at];
    const inUnit = (earlier?.unit ?? null) === metric.unit ? earlier : undefined;
    const decimal = inUnit?.decimal ?? (isDoubtful && inUnit?.formerDecimal);
    if (decimal) return { ...metric, value: readings[decimal], decimal };
    // `3M` has one value, and the doubt is only whether it is a number at all.
    if (!isDoubtful || (earlier && readings["."] === readings[","])) return metric;
    warnings.push(doubtWarning(`payload.${metric.path}`, metric.text ?? ""));
    return [];
  });
  return { metrics: settled, warnings: warnings.slice(0, MOST_WARNINGS) };
}

/** Notes the decimal mark that each metric has shown, for the series' later reports. */
export function rememberMarks(known: Notation[], metrics: Metric[]): void {
  if (!metrics.some(({ decimal }) => decimal)) return;
  const present = pairMetrics(known, metrics);
  for (const [at, each] of known.entries()) each.decimal = present[at]?.decimal ?? each.decimal;
}
