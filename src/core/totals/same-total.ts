import { valueIn } from "@/core/fields/metric";
import { currencyOf } from "@/core/values/currency";

type Unit = string | null;

const converts = (a: Unit, b: Unit): boolean => valueIn(a, { value: 1, unit: b }) !== null;
const isBareCents = (unit: Unit): boolean => currencyOf(unit)?.code === "";

/**
 * Whether two of a metric's `units` belong in one total. Cents of no named currency convert to any currency, so they
 * join the only one, or else stand apart.
 */
export function sameTotalAmong(units: Unit[]): (a: Unit, b: Unit) => boolean {
  const [first = null, ...others] = units.filter((unit) => currencyOf(unit)?.code);
  const isOneCurrency = others.every((unit) => converts(first, unit));
  return (a, b) => converts(a, b) && (isOneCurrency || isBareCents(a) === isBareCents(b));
}
