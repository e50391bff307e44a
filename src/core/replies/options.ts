import { parseExactly } from "@/core/json/parse";
import { isJsonObject, type Json } from "@/core/json/value";
import { LIMITS } from "@/core/limits";
import { badRequest, quote, type Refusal } from "@/core/refusal";
import { identityOf } from "@/core/rows/names";
import { onOneLine } from "./text";

const LONGEST_TEXT = 4 * LIMITS.options * LIMITS.optionLength;
const LABEL_KEYS = ["label", "text", "title", "option", "name", "value"];

/** The first that occurs is the one that separates. A comma inside a number does not. */
const SEPARATORS = [/\n/, /\|/, /;/, /\s\/\s/, /(?:(?<!\d),|,(?!\d{3}))(?: ?or\s)?/, /\sor\s/];
/** A slash with no space separates only single words, so that an address or a date stays whole. */
const SLASHED_WORDS = /^\p{L}+(?:\/\p{L}+)+$/u;
const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+/;
const QUOTED = /^\s*(["'])(.*)\1\s*$/;
const QUOTED_ITEM = /\s*(["'])((?:\\.|(?!\1)[^\\])*)\1\s*(?:,\s*|$)/gy;

const notAList = (sent: Json): Refusal =>
  badRequest(`options ${quote(sent)} cannot be read. Send a list of text, such as ["Approve", "Reject"].`);

/** A question's choices, from a list or from the text that a model wrote in place of one. */
export function readOptions(sent: Json | undefined, warnings: string[]): string[] {
  if (sent === undefined) return [];
  const items = typeof sent === "string" ? listIn(sent) : sent;
  if (!Array.isArray(items)) throw notAList(sent);
  if (items.length > LIMITS.options) {
    throw badRequest(
      `options holds ${items.length}, and a question may offer ${LIMITS.options}. Offer fewer, or none for a written answer.`,
    );
  }

  const labels = items.map(labelOf).filter((label) => label !== "");
  const options = labels.filter((label) => findOption(labels, label) === label);
  const distinct = [...new Set(options)];
  if (distinct.length < new Set(labels).size)
    warnings.push(
      `Options that differ only in case are one. These are offered: ${JSON.stringify(distinct)}.`,
    );
  if (typeof sent === "string" && distinct.length > 0)
    warnings.push(`options was text, and was read as ${JSON.stringify(distinct)}. Send a list.`);
  return distinct;
}

/** The option that this names, whatever its case or spacing. */
export function findOption(options: string[], sent: string): string | undefined {
  return options.find((option) => identityOf(option) === identityOf(onOneLine(sent)));
}

function listIn(sent: string): Json {
  if (sent.length > LONGEST_TEXT) throw notAList(sent);
  const text = sent.trim();
  if (!/^[[{]/.test(text)) return split(text);

  const parsed = parseExactly(text);
  if (parsed !== undefined) return parsed;
  // A list as Python prints it, or with no quotes at all.
  const inner = /^\[([^[\]{}]*)\]$/.exec(text)?.[1];
  if (inner === undefined) throw notAList(sent);
  return split(inner);
}

function split(text: string): string[] {
  if (text.replace(QUOTED_ITEM, "") === "")
    return [...text.matchAll(QUOTED_ITEM)].map(([, , item = ""]) => item.replace(/\\(.)/g, "$1"));
  const separator = SLASHED_WORDS.test(text) ? "/" : SEPARATORS.find((each) => each.test(text));
  return (separator ? text.split(separator) : [text])
    .map((item) => item.replace(BULLET, "").replace(QUOTED, "$2"))
    .filter((item) => item.trim() !== "");
}

function labelOf(item: Json): string {
  if (item === null) return "";
  const value = isJsonObject(item) ? LABEL_KEYS.map((key) => item[key]).find(Boolean) : item;
  if (value === undefined || typeof value === "object") throw notAList(item);
  const label = String(value).trim();
  if (label.length > LIMITS.optionLength) {
    throw badRequest(
      `options has one longer than ${LIMITS.optionLength} characters: ${quote(label)}. Put the detail in payload.`,
    );
  }
  return onOneLine(label);
}
