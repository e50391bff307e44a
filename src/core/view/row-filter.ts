import type { Json } from "@/core/json/value";
import { wordingOf } from "@/core/search/dates";
import { fold } from "@/core/search/fold";
import { literalPattern, readQuery, VALUE_BREAK } from "@/core/search/query";
import { readableTexts } from "@/core/search/readable";
import { cellText, momentIn } from "@/core/values/cell";
import type { Column, Row, TimelineEvent } from "./blocks";

// A filter looks through each value as it was sent and as the page shows it, without case or accents.

export function textOfRow(columns: Column[], row: Row, timezone?: string): string {
  const texts: string[] = [];
  columns.forEach((column, at) => {
    const cell = row[at] ?? null;
    const moment = momentIn(column, cell);
    if (moment) texts.push(String(cell), wordingOf(moment, timezone));
    else readableTexts(cell, timezone, column.key, texts);
    if (column.type === "number" && cell !== null) texts.push(cellText(column, cell, row));
  });
  return fold(texts.join(VALUE_BREAK));
}

export function textOfEvent({ ts, written, label, detail }: TimelineEvent, timezone?: string): string {
  return textOfValues([written ?? ts, label, detail], timezone);
}

export function textOfValues(values: Json[], timezone?: string): string {
  return fold(readableTexts(values, timezone).join(VALUE_BREAK));
}

/** Passes text that holds every word, quotation and date of the search. */
export function matcher(search: string): (text: string) => boolean {
  const { words, phrases } = readQuery(search);
  const patterns = [...[...new Set(words.split(" "))].filter(Boolean).map(wordPattern), ...phrases];
  return (text) => patterns.every((pattern) => text.search(pattern) >= 0);
}

/** A column pads its numbers to the same decimals, so "$4,800.00" must also find "$4,800". */
function wordPattern(word: string): RegExp {
  const [, figure, unit = ""] =
    /^(\D{0,4}\d[\d,]*(?:\.\d*[1-9](?=0)|(?=\.0)))\.?0+(\D{0,8})$/.exec(word) ?? [];
  if (figure === undefined) return new RegExp(literalPattern(word));
  const unpadded = String.raw`(?<![\d.,])${literalPattern(figure)}(?![.,]?\d)${literalPattern(unit)}`;
  return new RegExp(`${literalPattern(word)}|${unpadded}`);
}
