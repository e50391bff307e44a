import type { Json } from "@/core/json/value";
import { badRequest, quote } from "@/core/refusal";
import { readDateArgument } from "@/core/report/period";
import { dateOf, DAY, SECOND } from "@/core/time";
import { convert, isTimeUnit } from "@/core/values/convert";
import { readMoment } from "@/core/values/date";
import { readQuantity } from "@/core/values/quantity";

const LONGEST_TEXT = 100;
const FURTHEST = 3650 * DAY;
const AROUND_A_SPAN = /^(?:in|within|\+) ?| from now$/gi;
const NAMED_DAY = /^(?:by )?(?:(tomorrow)|today|eod|end of (?:the )?day)\b/i;

/** `answer_by` as a UTC time. It may be a time, a date, which lasts to its end, or a span from now such as "2h". */
export function readDeadline(sent: Json | undefined, now: number, warnings: string[]): string | null {
  if (sent === undefined) return null;
  const text = typeof sent === "string" ? sent.trim().slice(0, LONGEST_TEXT) : null;
  const span = text === null ? null : spanIn(text);
  if (span !== null) return new Date(now + Math.min(span, FURTHEST)).toISOString();

  const dayOf = (_: string, tomorrow?: string): string => dateOf(now + (tomorrow ? DAY : 0));
  const written = text?.replace(NAMED_DAY, dayOf) ?? sent;
  if (!readMoment(written, "dmy")) {
    throw badRequest(
      `answer_by ${quote(sent)} is not a time. Send one such as "2026-12-21T17:00:00Z", or a span such as "2 hours".`,
    );
  }
  const iso = readDateArgument("answer_by", written);
  const deadline = iso.includes("T") ? iso : `${iso}T23:59:59.999Z`;
  if (deadline !== iso || readMoment(written)?.zoneless)
    warnings.push(`answer_by named no time zone, and was read as ${deadline}.`);
  return deadline;
}

/** In milliseconds. */
function spanIn(text: string): number | null {
  const bare = text.replace(AROUND_A_SPAN, "").replace(/^an? /i, "1 ");
  const span = readQuantity(/^P/.test(bare) ? bare : bare.toLowerCase());
  const seconds = span && isTimeUnit(span.unit) ? convert(span.value, span.unit, "s") : null;
  return seconds === null || seconds < 0 ? null : Math.round(seconds * SECOND);
}
