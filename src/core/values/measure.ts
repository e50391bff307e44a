import type { Json } from "@/core/json/value";
import { isKnownUnit } from "./convert";
import { centsOf, currencyOf } from "./currency";

/** What a key such as `deal_size_usd` measures, and in which unit. */
export interface Measure {
  label: string;
  unit: string;
}

const UNITS = new Map(
  Object.entries({
    ...{ usd: "$", eur: "€", gbp: "£", jpy: "¥", inr: "₹" },
    ...{ "%": "%", pct: "%", percent: "%", percentage: "%" },
    ...{ ns: "ns", ms: "ms", millis: "ms", milliseconds: "ms", s: "s", sec: "s", secs: "s", seconds: "s" },
    ...{ mins: "min", minutes: "min", h: "h", hrs: "h", hours: "h", days: "days", months: "months" },
    ...{ bytes: "bytes", kb: "kB", mb: "MB", gb: "GB", tb: "TB", kib: "KiB", mib: "MiB", gib: "GiB" },
    ...{ kg: "kg", km: "km", cents: "cents" },
  }),
);

/** After these the word is no unit of the value: `leads_per_usd`, `eur_usd`, `signups_last_30_days`. */
const RATE_OR_SPAN = /^(?:per|to|by|of|over|under|last|past|next|usd|eur|gbp|jpy|inr|\d+|seven|thirty)$/;
/** `tokens_s` and `mb_sec` are speeds. */
const COUNTED = /s$|^(?:req|msg|tok|[kmg]i?b)$/;
/** Only after these is the word surely a unit: `tickets_after_hours` is a count. */
const DURATION = /^(?:(?:up|down|run)?time|duration|elapsed|age|runway|ttl|timeout|delay|wait|lag|eta)$/;
const LAST_WORD = /(?:[ _]in)?[ _,([-]+[\p{L}%]+[)\]]?$/iu;

/** The unit that a key ends in, and its label without that. `words` are the key's, in lower case. */
export function measureOf(words: string[], label: string): Measure | null {
  const word = words.at(-1) ?? "";
  const unit = UNITS.get(word);
  const before = words.at(words.at(-2) === "in" ? -3 : -2);
  if (unit === "cents" && currencyOf(before?.toUpperCase() ?? null) && words.length > 2) {
    const inCents = centsOf(before?.toUpperCase() ?? "");
    return inCents === null
      ? null
      : { label: label.replace(LAST_WORD, "").replace(LAST_WORD, ""), unit: inCents };
  }
  if (unit === undefined || before === undefined || RATE_OR_SPAN.test(before)) return null;
  if (/^(?:s|secs?)$/.test(word) && COUNTED.test(before)) return null;

  if (/^(?:h|hrs|hours|days|months)$/.test(word) && !DURATION.test(before)) return null;
  return { label: label.replace(LAST_WORD, "") || label, unit };
}

/**
 * The unit that the value of a `currency` or `unit` field names, for a number whose own key gives `ofKey`.
 * A name such as "Sales" or "4B" is another kind of unit, and gives none.
 */
export function unitNamed(name: Json, ofKey: string | null): string | null {
  if (typeof name !== "string" || name.length > 16) return ofKey;
  const text = name.trim();
  const currency = isKnownUnit(text) || text.length !== 3 ? text : text.toUpperCase();
  if (currencyOf(currency)) return ofKey === "cents" ? centsOf(currency) : currency;
  if (ofKey !== null) return ofKey;
  if (isKnownUnit(text)) return text;
  return (
    UNITS.get(text.toLowerCase()) ?? (/^(?!count$|none$)(?:[\p{Ll}°][\p{L}²³/]*)$/u.test(text) ? text : null)
  );
}
