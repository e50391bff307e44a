import type { Column, Row, Tile } from "@/core/view/blocks";
import { isOpaque } from "@/core/view/machine-values";
import { meaningOf, type Meaning } from "./keys";
import { nameOf, type Place } from "./place";

/** A label without the unit that its value shows: "Deal size" beside "$45,500". */
export function labelWithoutUnit({ label, unit }: Tile | Column): string {
  if (unit === null) return label;
  const { measure, snake } = meaningOf(label);
  if (!measure) return label;
  const isCents = measure.unit === "cents" && unit.endsWith(" cents");
  return measure.unit === unit || isCents || snake.endsWith(`_${unit.toLowerCase()}`) ? measure.label : label;
}

/** Takes the unit off each label. Where that would leave two labels alike, the unit stays to tell them apart. */
export function dropRepeatedUnits(figures: (Tile | Column)[]): void {
  let shortened: (Tile | Column)[] | undefined;
  for (const figure of figures) {
    const label = labelWithoutUnit(figure);
    if (label === figure.label) continue;
    figure.label = label;
    (shortened ??= []).push(figure);
  }
  if (!shortened) return;

  const uses = new Map<string, number>();
  for (const { label } of figures) uses.set(label, (uses.get(label) ?? 0) + 1);
  for (const figure of shortened) if (uses.get(figure.label) !== 1) figure.label += ` (${figure.unit})`;
}

/** The position of the key that gives the unit of the number under `key`, such as `currency` beside `amount`; or -1. */
export function unitKeyFor(key: string, unitKeys: UnitKey[]): number {
  if (unitKeys.length === 0) return -1;
  const { snake, measure } = meaningOf(key);
  const own = meaningOf(lastStep(key));
  const fitting = unitKeys.filter(({ subject, isCurrency, hasRival }) => {
    if (measure && !(isCurrency && measure.unit === "cents")) return false;
    if (subject !== "" && (snake === subject || snake === `${subject}_cents`)) return true;
    if (subject !== "" && !snake.startsWith(`${subject}_`)) return false;
    if (isCurrency) return measure !== null || own.inCurrency;
    // Beside a quantity or a currency, `amount` is what was paid, and not in that unit.
    return own.portion || (own.statistic && !hasRival);
  });
  // `fee_currency` says more of `fee` than `currency` does.
  return fitting.sort((a, b) => b.subject.length - a.subject.length)[0]?.at ?? -1;
}

export interface UnitKey {
  at: number;
  /** `price` for `price_currency`, and empty for `currency`. */
  subject: string;
  isCurrency: boolean;
  /** Whether a quantity or a currency stands beside it too. */
  hasRival: boolean;
}

const UNIT_KEY = /^(?:(.+?)_)??(?:(?:iso_)?(currency|ccy)(?:_code)?|unit|units|uom)$/;

/** The keys that name a unit for the numbers beside them. `sample` gives some of the records, as rows. */
export function unitKeysOf(keys: string[], sample: () => Row[], place?: Place): UnitKey[] {
  const found: UnitKey[] = [];
  for (const [at, key] of keys.entries()) {
    const { snake, namesUnit } = meaningOf(key);
    const [, subject = "", currency] = (namesUnit && UNIT_KEY.exec(snake)) || [];
    // Each number is checked against each of these, so their count is bounded.
    if (namesUnit && found.length < 50)
      found.push({ at, subject, isCurrency: currency !== undefined, hasRival: false });
  }
  if (found.length === 0) return found;
  const hasRival = found.some(({ isCurrency }) => isCurrency) || keys.some((key) => meaningOf(key).portion);
  const sure = found.filter(({ at, isCurrency }) => !isCurrency || !mayBeInCents(keys, sample(), at));
  if (place && sure.length < found.length) {
    place.reading.warnings.add(
      `${nameOf(place)} has whole amounts that may be in cents, so they are shown with no currency. ` +
        'End their keys in "_cents", or write the currency in capitals if they are whole units.',
    );
  }
  return sure.map((each) => ({ ...each, hasRival }));
}

/** Payment systems send 29.99 as 2999. Their records have an opaque id and a currency code in lower case. */
function mayBeInCents(keys: string[], rows: Row[], currency: number): boolean {
  if (!rows.every((row) => /^[a-z]{3}$/.test(typeof row[currency] === "string" ? row[currency] : "")))
    return false;
  const meanings = keys.map((key) => meaningOf(lastStep(key)));
  const amounts = meanings.flatMap(({ inCurrency, measure }, at) => (inCurrency && !measure ? at : []));
  const id = meanings.findIndex(({ snake }) => snake === "id");
  const hasSystemId = ({ [id]: value = null }: Row): boolean =>
    isOpaque("id", value) || (typeof value === "string" && /^[a-z]{2,8}_\w{8,}$/.test(value));
  return (
    amounts.length > 0 &&
    rows.some(hasSystemId) &&
    rows.every((row) => amounts.every((at) => typeof row[at] === "object" || Number.isInteger(row[at])))
  );
}

/** The unit that a key such as `latency_ms` gives to a number within it. A count there is still a count. */
export function inheritedUnit(parent: Meaning, key: Meaning): string | null {
  return key.tally ? null : (parent.measure?.unit ?? null);
}

/** `p50`, for a column that was spread from `latency_ms.p50`. */
export function lastStep(key: string): string {
  return key.slice(key.lastIndexOf(".") + 1);
}
