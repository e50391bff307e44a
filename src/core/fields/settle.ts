import type { DecimalMark } from "@/core/values/decimal-mark";
import { doubtWarning } from "@/core/view/shapes/numeric";
import type { Metric } from "./metric";

/** What a series knows of how it writes one of its metrics. The first release stored no `field`. */
interface Known {
  field?: string;
  label: string;
  unit?: string | null;
  decimal?: DecimalMark;
}

const MOST_WARNINGS = 3;

/**
 * Reads text such as `12.400` or `3M` in the light of the series, which a payload alone cannot do. A metric that
 * still reads two ways is left out, so that no guess reaches a trend or a limit.
 */
export function settleMetrics(metrics: Metric[], known: Known[]): { metrics: Metric[]; warnings: string[] } {
  if (!metrics.some(({ readings }) => readings)) return { metrics, warnings: [] };
  const byName = new Map(known.map((each) => [each.field ?? each.label, each]));
  const warnings: string[] = [];

  const settled = metrics.flatMap(({ readings, isDoubtful, ...metric }) => {
    if (!readings) return metric;
    const earlier = byName.get(metric.field) ?? byName.get(metric.label);
    const decimal = (earlier?.unit ?? null) === metric.unit ? earlier?.decimal : undefined;
    if (decimal) return { ...metric, value: readings[decimal], decimal };
    // `3M` has one value, and the doubt is only whether it is a number at all.
    if (!isDoubtful || (earlier && readings["."] === readings[","])) return metric;
    warnings.push(doubtWarning(`payload.${metric.path}`, metric.text ?? ""));
    return [];
  });
  return { metrics: settled, warnings: warnings.slice(0, MOST_WARNINGS) };
}

/** Notes the decimal mark that each metric has shown, for the series' later reports. */
export function rememberMarks(known: Known[], metrics: Metric[]): void {
  const marks = new Map(
    metrics.filter(({ decimal }) => decimal).map(({ field, decimal }) => [field, decimal]),
  );
  if (marks.size > 0) for (const each of known) each.decimal = marks.get(each.field ?? "") ?? each.decimal;
}
