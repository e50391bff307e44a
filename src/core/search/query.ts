import { MONTHS } from "@/core/time";
import { fold, UNSPACED } from "./fold";

/** A search as it was typed, folded and taken apart. The row filter and the search of all reports both read it. */
export interface Query {
  /** Everything outside quotes and dates. */
  words: string;
  /** What was in quotes. */
  quoted: string[];
  /** The index terms of the days that it names. */
  days: string[];
  /** One for each quotation and date. Folded text must match them all. */
  phrases: RegExp[];
}

/** Joins separate values into one text to search. No phrase reaches across it. */
export const VALUE_BREAK = "\f";

const MONTH = `(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|")}|sept)`;
const DAY = String.raw`(?:[12]\d|3[01]|0?[1-9])`;
const ORDINAL = String.raw`(?:st|nd|rd|th)?\b`;
/** "14 Dec", "14 December 2026" or "Dec 14, 2026". "Jan 5" alone may be a person and a count. */
const DATE = new RegExp(
  String.raw`(?:(?<![\w.,:-])(${DAY})${ORDINAL} (${MONTH})\b(?:,? (\d{4})\b)?|\b(${MONTH}) (${DAY})${ORDINAL},? (\d{4})\b)(?:,? (\d\d:\d\d(?::\d\d)?)(?!\S))?`,
  "g",
);
const MONTH_IN_TEXT = /\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}/g;
const QUOTATION = /["“„”]([^"“„”]*)["“”]/g;

export function readQuery(typed: string): Query {
  const query: Query = { words: "", quoted: [], days: [], phrases: [] };
  const takeDates = (text: string): string =>
    text.replace(DATE, (_, ...parts: (string | undefined)[]) => {
      const [day, month = "", year] = parts[0] ? parts : [parts[4], parts[3], parts[5]];
      query.days.push(dayTerm(monthOf(month), Number(day)));
      query.phrases.push(datePattern(Number(day), month.slice(0, 3), year, parts[6]));
      return " ";
    });

  const unquoted = fold(typed)
    .replace(/\s+/g, " ")
    .replace(QUOTATION, (_, phrase: string) => {
      const rest = takeDates(phrase).trim();
      if (rest === "") return " ";
      query.quoted.push(rest);
      query.phrases.push(phrasePattern(phrase.trim()));
      return " ";
    });
  // A quotation that is still being typed is plain words.
  query.words = takeDates(unquoted.replace(/(?<!\S)["“„]/g, ""));
  return query;
}

/** A day of the year as one index term. No typed word starts with its sign, so only a date finds it. */
export function dayTerm(month: number, day: number): string {
  return `§${1000 + month * 32 + day}`;
}

/** The terms of the days that folded text spells out, such as "14 Dec" or "December 14th". */
export function daysIn(folded: string): string[] {
  return [...folded.matchAll(MONTH_IN_TEXT)].flatMap(({ 0: month, index }) => {
    if (monthOf(month) < 0) return [];
    const before = /\b(\d\d?)(?:st|nd|rd|th)?\W{1,3}$/.exec(folded.slice(Math.max(0, index - 8), index));
    const after = /^\W{1,3}(\d\d?)(?!\d)/.exec(folded.slice(index + month.length, index + month.length + 6));
    return [before, after].flatMap((day) => (day ? dayTerm(monthOf(month), Number(day[1])) : []));
  });
}

function monthOf(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name));
}

function datePattern(day: number, month: string, year?: string, clock?: string): RegExp {
  const [number, name, gap] = [`0?${day}${ORDINAL}`, `(?=${month})${MONTH}`, String.raw`[^\w\f]{1,3}`];
  const date = String.raw`(?<![\w:])(?:${number}${gap}${name}\b|${name}${gap}${number})${year ? `${gap}${year}\\b` : ""}`;
  return new RegExp(`(${date}${clock ? `[^\\f]{1,10}${clock}` : ""})`, "g");
}

/** The source of a pattern for a word or number, which matches a number with or without its grouping. */
export function literalPattern(text: string): string {
  return text
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, "")
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\d(?=\d)/g, "$&,?");
}

const IS_UNSPACED = new RegExp(UNSPACED, "u");
const WORD_START = `(?<=^|[^\\p{L}\\p{N}]|${UNSPACED})`;
const WORD_END = `(?=$|[^\\p{L}\\p{N}]|${UNSPACED})(?!(?<=\\d)[.,]0*[1-9]|(?<=\\d),\\d{3})`;

/** Whole words in order. Any punctuation may lie between them, since a page hides some of it as markup. */
function phrasePattern(phrase: string): RegExp {
  const words = withoutZeroCents(phrase).match(/(?:[\p{L}\p{N}\p{M}]|(?<=\d),(?=\d{3}))+/gu);
  if (!words) return new RegExp(`(${literalPattern(phrase)})`, "gu");
  const literal = words.map(literalPattern).join(String.raw`[^\p{L}\p{N}\f]{1,40}`);
  const characters = [...words.join("")];
  const [start, end] = [characters[0], characters.at(-1)].map((edge) => !IS_UNSPACED.test(edge ?? ""));
  return new RegExp(`(?=(${literal})${end ? WORD_END : ""})${start ? WORD_START : ""}`, "gu");
}

/** A column of prices shows 4800 as "$4,800.00". */
export function withoutZeroCents(text: string): string {
  return text.replace(/(?<=(?<![\w.])\d[\d,]{0,24})\.00+(?![\w.])/g, "");
}
