import type { Json, JsonObject } from "@/core/json/value";
import { withLineBreaks, withUnicodeDecoded } from "@/core/text/escapes";
import { hasTerminalCodes } from "@/core/text/terminal";
import { hasMaths } from "@/core/text/verbatim";
import { isLink } from "@/core/values/text";
import { needsNumbers, withOwnSources } from "./citations";
import { sampleOf } from "./grid";
import { HEADING } from "./heading";
import { findKey, meaningOf } from "./keys";
import { nameOf, type Place, type Reading } from "./place";
import { fenced, isCommandOutput, isDiff, isPrinted, keepsEscapes, languageOf } from "./printed";

const LONGEST_FACT = 100;
const LONGEST_TOKEN = 1000;
const MARKUP = /^(?:#{1,6}|[-*>]) \S|\*\*\S|\]\(|\\n\\n|\\n[-#*] /;
/** Ends in a full stop, or in a citation such as "[1]". */
const SENTENCE = /^\S+ \S+ \S+ .*(?:[.!?]|\[\^?\d{1,3}\])$|[。！？]$/;
const BODY = ["body", "content", "text", "markdown", "bullets", "points", "paragraphs", "items"];

export function isProse(text: string, key: string, { prefers, insists }: Reading): boolean {
  const meaning = meaningOf(key);
  if (text.length > LONGEST_TOKEN) return true;
  const trimmed = text.trim();
  if (trimmed === "") return meaning.snake === "markdown";
  if (isLink(trimmed)) return false;
  if (meaning.document || trimmed.includes("\n") || MARKUP.test(trimmed) || SENTENCE.test(trimmed))
    return true;
  if (meaning.printed || meaning.source ? trimmed.includes("\\") : /[\\^]/.test(trimmed) && hasMaths(trimmed))
    return true;
  const hasWords = /[ \p{sc=Han}]/u.test(trimmed);
  if (hasWords && (meaning.prose || trimmed.length > LONGEST_FACT)) return true;
  return prefers === "markdown" && (meaning.prose || (insists && / \p{Ll}/u.test(trimmed)));
}

/** Phrases rather than names: "Hiring is slow", but not "Alder Freight". */
export function isProseList(list: Json[]): boolean {
  const sample = sampleOf(list, 20);
  const phrases = sample.filter((item) => typeof item === "string" && / \p{Ll}|[，。]/u.test(item));
  return phrases.length > 0 && phrases.length * 3 >= sample.length;
}

export function markdownOfText(text: string, place: Place): string {
  const broken = keepsEscapes(text, place) ? text : withLineBreaks(text);
  if (broken !== text) warnOfEscapes(place, '"\\n" written out, which is shown as line breaks');
  if (isDiff(broken)) return fenced(broken, "diff");
  if (isPrinted(broken, place) || isCommandOutput(broken)) return fenced(broken, languageOf(place));

  const markdown = unfenced(unindented(broken));
  const decoded = place.key.printed || place.key.source ? markdown : withUnicodeDecoded(markdown);
  if (decoded !== markdown) warnOfEscapes(place, '"\\u" escapes written out, which are shown as characters');
  return withOwnSources(decoded);
}

function warnOfEscapes(place: Place, finding: string): void {
  place.reading.warnings.add(`${nameOf(place)} had ${finding}. Escape text for JSON only once.`);
}

/** Models wrap a whole answer in a `markdown` fence, which would show its source. */
function unfenced(text: string): string {
  const opening = /^```(?:markdown|md)\r?\n/i.exec(text);
  return opening && text.trimEnd().endsWith("\n```") ? text.trimEnd().slice(opening[0].length, -4) : text;
}

/** A template in a program indents every line, which markdown would take for code. */
function unindented(text: string): string {
  const indent = /^\r?\n( {4,40})\S/.exec(text)?.[1];
  if (indent === undefined) return text;
  const lines = text.split("\n");
  return lines.every((line) => line.startsWith(indent) || line.trim() === "")
    ? lines
        .map((line) => line.slice(indent.length))
        .join("\n")
        .trim()
    : text;
}

export function markdownOfList(items: string[], place: Place): string {
  const printed = (place.key.printed || items.some(hasTerminalCodes)) && items.join("\n");
  if (printed && isPrinted(printed, place)) return fenced(printed);
  const texts = items.map((item) => markdownOfText(item, place));
  if (place.key.snake === "lines") return texts.join("\n");
  if (needsNumbers(texts, place)) return texts.map((text, at) => `${at + 1}. ${text}`).join("\n");
  const isMarkedUp = (text: string): boolean => /^(?:[-*+]|\d+[.)]) /.test(text);
  if (texts.every(isMarkedUp)) return texts.join("\n");
  if (place.key.document || texts.some((text) => /^#{1,6} /.test(text))) return texts.join("\n\n");
  return texts.map((text) => (/^[-*+] /.test(text) ? text : `- ${text.replaceAll("\n", "\n  ")}`)).join("\n");
}

/** Objects that each hold a heading and a body, and nothing else, as one document. */
export function markdownOfSections(records: JsonObject[], place: Place): string | null {
  const sections: string[] = [];
  for (const record of records) {
    const level = [1, 2, 3, 4, 5, 6].find((each) => each === record.level);
    const keys = Object.keys(record).filter((key) => key !== "level" || level === undefined);
    if (keys.length !== 2) return null;
    const isAnnounced = place.key.snake === "sections" || place.reading.prefers === "markdown";
    const at = findKey(keys, isAnnounced ? [...HEADING, "name", "topic"] : HEADING);
    const [heading, bodyKey = ""] = [record[keys[at] ?? ""], keys[1 - at]];
    const body = record[bodyKey];
    if (
      typeof heading !== "string" ||
      !(BODY.includes(meaningOf(bodyKey).snake) || (isAnnounced && meaningOf(bodyKey).prose))
    )
      return null;

    const bodyPlace = { ...place, key: meaningOf(bodyKey === "paragraphs" ? bodyKey : "") };
    const text =
      typeof body === "string"
        ? markdownOfText(body, place)
        : isTextList(body)
          ? markdownOfList(body, bodyPlace)
          : null;
    if (text === null) return null;
    const marks = heading.startsWith("#") ? "" : `${"#".repeat(level ?? 2)} `;
    sections.push(`${marks}${heading}\n\n${text}`);
  }
  return sections.join("\n\n");
}

export function isTextList(value: Json | undefined): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
