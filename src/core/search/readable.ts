import type { Json } from "@/core/json/value";
import { withoutTerminalCodes } from "@/core/text/terminal";
import { momentOf, wordingOf } from "./dates";
import { fold, unescapeText } from "./fold";
import { readQuery, VALUE_BREAK } from "./query";

const LINK_TARGET = /\]\([^()\s]{1,2000}\)/g;

/** A text as it was sent and, where that differs, as a page shows it. */
export function readingsOf(sent: string): string[] {
  const text = withoutTerminalCodes(sent);
  return text.includes("\\") ? [unescapeText(text), text] : [text];
}

/** A date or a price as a page shows it, or null for any other value. */
export function shownAs(key: string, value: Json, timezone?: string): string | null {
  const moment = momentOf(key, value);
  if (moment) return wordingOf(moment, timezone);
  return typeof value === "number" ? priceOf(key, value) : null;
}

/** How a page may show a number, where that has other digits: 1204.5 as "1204.50", and 120450 cents likewise. */
export function priceOf(key: string, number: number): string | null {
  if (/(?:^|[_\s-])cents$|Cents$/.test(key)) return (number / 100).toFixed(2);
  return !Number.isInteger(number) && Number.isInteger(number * 10) ? number.toFixed(2) : null;
}

/** Every key and value within a value, as sent and as a page shows it. */
export function readableTexts(value: Json, timezone?: string, key = "", texts: string[] = []): string[] {
  if (Array.isArray(value)) {
    for (const item of value) readableTexts(item, timezone, key, texts);
  } else if (typeof value === "object") {
    for (const [name, field] of Object.entries(value ?? {})) {
      texts.push(name);
      if (/[a-z][A-Z]/.test(name)) texts.push(name.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
      readableTexts(field, timezone, name, texts);
    }
  } else if (typeof value === "boolean") {
    texts.push(String(value), value ? "yes" : "no");
  } else {
    const shown = shownAs(key, value, timezone);
    texts.push(...readingsOf(String(value)));
    if (shown) texts.push(shown);
    // On the page, a link's words run on into the sentence.
    if (typeof value === "string" && value.includes("](")) texts.push(value.replace(LINK_TARGET, ""));
  }
  return texts;
}

/** Whether the search's quotations and dates are all in the value. The index knows only which words are. */
export function holdsPhrases(value: Json, search: string, timezone?: string): boolean {
  const { phrases } = readQuery(search);
  if (phrases.length === 0) return true;
  const folded = fold(readableTexts(value, timezone).join(VALUE_BREAK));
  return phrases.every((phrase) => folded.search(phrase) >= 0);
}
