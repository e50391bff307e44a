import { badRequest, quote } from "@/core/refusal";
import { convert } from "@/core/values/convert";
import type { Tile } from "@/core/view/blocks";
import { type Field, fieldAt, fold } from "./field";

export const METRICS_PER_SERIES = 500;

/** A field that holds a number, or the length of a list. Its label is unique within the report. */
export interface Metric extends Field {
  /** A `cell` is a number in one of several like records that are kept by key, and so comes and goes with its row. */
  kind: "number" | "length" | "cell";
  value: number;
  /** As it was sent. */
  unit: string | null;
  /** The value as it was written, where it came as text. */
  text?: string;
  /** The decimal mark that `text` shows, or that its series gave it. */
  decimal?: Tile["decimal"];
  /** Its value under each decimal mark. Only until `settleMetrics` has chosen. */
  readings?: Tile["readings"];
  /** The payload alone cannot choose among `readings`, so `value` must not be used. */
  isDoubtful?: true;
}

type Identity = Pick<Field, "field" | "path">;

/**
 * For each known field, the metric that continues it. The very same keys come first, so that a field keeps its
 * history when a look-alike joins it in the payload. No metric is given twice.
 */
export function pairMetrics<Found extends Identity>(
  known: Identity[],
  metrics: Found[],
): (Found | undefined)[] {
  // A series nearly always sends the same keys in the same order.
  if (known.every(({ path }, at) => metrics[at]?.path === path)) return metrics.slice(0, known.length);

  const byPath = new Map(metrics.map((metric) => [metric.path, metric]));
  const exact = known.map(({ path }) => take(byPath, path));
  const byField = new Map([...byPath.values()].map((metric) => [metric.field, metric]));
  return known.map(({ field }, at) => exact[at] ?? take(byField, field));
}

function take<Value>(map: Map<string, Value>, key: string): Value | undefined {
  const value = map.get(key);
  map.delete(key);
  return value;
}

/** A metric's value in a line's unit, or null if it is on another line. A bare number could be in any unit. */
export function valueIn(unit: string | null, metric: Pick<Metric, "value" | "unit">): number | null {
  return (unit === null) === (metric.unit === null) ? convert(metric.value, metric.unit, unit) : null;
}

/** The fields that someone most likely means by a label, or by a key or path in the payload. */
export function findNamed<Found extends Field>(name: string, fields: Found[]): Found[] {
  const field = fieldAt(name.split(/ › |(?<!\d)\.|\.(?!\d)/));
  const tests: ((each: Field) => boolean)[] = [
    (each) => each.label === name,
    (each) => each.path === name || each.field === name,
    (each) => fold(each.label) === fold(name) || fold(each.path) === fold(name),
    (each) => each.field === field || each.field === fieldAt([name]),
    (each) => each.path.endsWith(`.${name}`),
    (each) => each.field.endsWith(`.${field}`),
  ];
  const test = tests.find((each) => fields.some(each));
  return test ? fields.filter(test) : [];
}

/** The one field that someone means, or a refusal that lists the choices. */
export function metricNamed<Found extends Field>(name: string, fields: Found[]): Found {
  const found = findNamed(name, fields);
  const [first] = found;
  // Fields that share a label are one metric and its forerunner, and only the first can be told by name.
  if (first && found.every(({ label }) => label === first.label)) return first;

  const labels = (first ? found : fields).slice(0, 20).map(({ label }) => quote(label));
  const choices = labels.length > 0 ? `Use one of ${labels.join(", ")}.` : "It has no numbers yet.";
  throw badRequest(
    `metric ${quote(name)} ${first ? "could mean several" : "is not in this series"}. ${choices}`,
  );
}
