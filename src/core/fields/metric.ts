import { badRequest, quote } from "@/core/refusal";
import type { Direction } from "@/core/settings/settings";
import { convert } from "@/core/values/convert";
import type { Tile } from "@/core/view/blocks";
import { type Field, fieldAt, foldKey, keysIn, plainField, unitOfPath } from "./field";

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
  /** Which way is good. Only once its series' settings have been applied. */
  good?: Direction;
}

type Identity = Pick<Field, "field" | "path">;

/** From the surest sign that two fields are one to the weakest. */
const LIKENESSES: ((each: Identity) => string)[] = [
  ({ path }) => path,
  // As `tellApart` would write it beside a look-alike.
  ({ field, path }) => (field === plainField(field) ? `${field}~${unitOfPath(path) ?? ""}` : field),
  ({ field }) => field,
];

/**
 * For each known field, the metric that continues it. The very same keys come first, so that a field keeps its
 * history when a look-alike joins it in the payload. No metric is given twice, and `cost_eur` never continues `cost_usd`.
 */
export function pairMetrics<Found extends Identity>(
  known: Identity[],
  metrics: Found[],
): (Found | undefined)[] {
  // A series nearly always sends the same keys in the same order.
  if (known.every(({ path }, at) => metrics[at]?.path === path)) return metrics.slice(0, known.length);

  const paired: (Found | undefined)[] = known.map(() => undefined);
  const left = new Set(metrics);
  for (const likeness of LIKENESSES) {
    if (left.size === 0 || !paired.includes(undefined)) break;
    const alike = new Map<string, Found[]>();
    for (const metric of left) {
      const key = likeness(metric);
      alike.set(key, [...(alike.get(key) ?? []), metric]);
    }
    for (const [at, each] of known.entries()) {
      if (paired[at]) continue;
      const found = alike
        .get(likeness(each))
        ?.find((metric) => left.has(metric) && unitsAgree(each.path, metric.path));
      if (found) left.delete(found);
      paired[at] = found;
    }
  }
  return paired;
}

/** False where two paths name units that do not convert. */
function unitsAgree(a: string, b: string): boolean {
  return a === b || convert(1, unitOfPath(a), unitOfPath(b)) !== null;
}

/** A metric's value in a line's unit, or null if it is on another line. A bare number could be in any unit. */
export function valueIn(unit: string | null, metric: Pick<Metric, "value" | "unit">): number | null {
  return (unit === null) === (metric.unit === null) ? convert(metric.value, metric.unit, unit) : null;
}

/** The fields that someone most likely means by a label, or by a key or path in the payload. */
export function findNamed<Found extends Field>(name: string, fields: Found[]): Found[] {
  const field = fieldAt(keysIn(name));
  const tests: ((each: Field) => boolean)[] = [
    (each) => each.label === name,
    (each) => each.path === name || each.field === name,
    (each) => foldKey(each.label) === foldKey(name) || foldKey(each.path) === foldKey(name),
    (each) => [field, fieldAt([name])].includes(plainField(each.field)),
    (each) => each.path.endsWith(`.${name}`),
    (each) => each.field.endsWith(`.${field}`),
  ];
  for (const test of tests) {
    const found = fields.filter((each) => test(each) && (each.label === name || unitsAgree(name, each.path)));
    if (found.length > 0) return found;
  }
  return [];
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
