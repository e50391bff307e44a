import type { Json } from "@/core/json/value";

const HALF_EMOJI = /[\ud800-\udbff]$/;

/** At most `length` characters, with an ellipsis if cut, and never half an emoji. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(HALF_EMOJI, "")}…`;
}

export function isLink(value: Json): boolean {
  return typeof value === "string" && /^https?:\/\/\S+$/i.test(value);
}

/** A value on one line: a list of plain values with commas, and anything more nested as JSON. */
export function textOf(value: Json): string {
  if (value === null) return "";
  if (typeof value !== "object") return String(value);
  return Array.isArray(value) && value.every(isScalar) ? value.join(", ") : JSON.stringify(value);
}

export function isScalar(value: Json): value is string | number | boolean | null {
  return value === null || typeof value !== "object";
}

/** The one item of a list of one, and any other value as it is. */
export function soleItem(value: Json): Json {
  return Array.isArray(value) && value.length === 1 ? (value[0] ?? null) : value;
}

/** What people write in a cell that has no value. */
export function isBlank(value: Json): boolean {
  if (typeof value !== "string") return value === null;
  return value.length <= 7 && /^\s*(?:|[-–—?]|n\/?a|nan|nat|null|none|unknown|tbd)\s*$/i.test(value);
}

/** Pieces of at most `length` that join to the text, each ending at a paragraph, line or word where it can. */
export function piecesOf(text: string, length: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    const window = text.slice(start, start + length);
    const gap = ["\n\n", "\n", " "].find((each) => window.lastIndexOf(each) > length / 4);
    const piece = gap
      ? window.slice(0, window.lastIndexOf(gap) + gap.length)
      : window.replace(HALF_EMOJI, "");
    pieces.push(piece);
    start += piece.length;
  }
  return [...pieces, text.slice(start)];
}
