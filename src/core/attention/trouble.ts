import type { TextField } from "@/core/fields/metrics";
import { hashOf } from "@/core/rows/hash";
import { MONTH_NAME } from "@/core/time";
import { clip } from "@/core/values/text";
import type { Preview } from "@/core/view/preview-schema";

const DATE_OR_TIME = new RegExp(
  String.raw`\b(?:\d{4}-\d\d-\d\d(?:t[\d:.]+z?)?|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|\d\d? ${MONTH_NAME}|${MONTH_NAME} \d\d?|` +
    String.raw`(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b`,
  "g",
);

const UNIT = String.raw`(?:%|[kmgt]i?b|[nµm]?s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|weeks?|k|x|times?)(?!\p{L})`;
const NUMBER = String.raw`(?<![\p{L}\d#._/-])\d+(?:,\d+)*(?:\.\d+)?(?![.,]?\d)`;
/** Words after which a number is an amount. After a noun it is more likely a name: "server 2", "HTTP 503". */
const BEFORE_AMOUNT =
  "for|in|at|of|to|by|is|are|was|has|have|now|still|only|and|with|over|under|above|below|after|up|down|" +
  String.raw`found|attempt|retry|run|\p{L}+ed`;
const AMOUNT = new RegExp(
  String.raw`(?:${NUMBER} ?${UNIT} ?)+|(?<=^|[^\p{L}\d #] ?|\b(?:${BEFORE_AMOUNT}) )${NUMBER}(?:/\d+)?(?![\p{L}\d])`,
  "gu",
);

/**
 * What a flagged report's title says, less its amounts and times: "Down for 3 min" and "Down for 2 hours" are one
 * trouble. A number that may be a name is kept, so that in doubt a dismissal hides nothing.
 */
export function troubleOf(title: string): number {
  const words = title.toLowerCase().replace(/\s+/g, " ").replace(DATE_OR_TIME, " ").replace(AMOUNT, " ");
  return hashOf(words.replace(/s\b|[\s\p{P}]/gu, ""));
}

/**
 * What a flagged report says is wrong. That is its title, unless the series has the same title when all is well, such
 * as "Nightly check": then it is the report's first words.
 */
export function flaggedFinding(
  { title, preview, texts }: { title: string; preview: string; texts: TextField[] },
  okTitle: number | undefined,
): string {
  if (troubleOf(title) !== okTitle) return title;
  const words =
    (JSON.parse(preview) as Preview).text || texts.find(({ text }) => /\p{L} \p{L}/u.test(text))?.text;
  return words ? `${clip(words.replace(/\s+/g, " ").trim(), 160)} (${title})` : title;
}
