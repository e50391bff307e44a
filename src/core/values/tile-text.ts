import { writtenText } from "./cell";
import { formatSent } from "./format";

interface TileValue {
  value: number | string | null;
  unit: string | null;
  text?: string;
}

/** A tile's value in words: as it was written, or else as `format` writes its number. Null if it has none. */
export function tileWording({ value, unit, text }: TileValue, format = formatSent): string | null {
  if (text !== undefined) return writtenText(text, { value: Number(value), unit });
  if (typeof value === "number") return format(value, unit);
  return value === null ? null : [value, unit].join(" ").trim();
}
