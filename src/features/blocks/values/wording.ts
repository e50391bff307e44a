import { countOf, formatNumber } from "@/core/values/format";
import { tileWording } from "@/core/values/tile-text";
import type { Tile, TimelineEvent } from "@/core/view/blocks";
import { abbreviate } from "./abbreviate";

export const NO_VALUE = "—";

/** "12 of 40,000 rows", or "40,000 rows" when that is all of them. */
export function shareOf(part: number, whole: number, noun: string): string {
  return part === whole ? countOf(whole, noun) : `${formatNumber(part)} of ${countOf(whole, noun)}`;
}

export function tileText(tile: Tile): string {
  return tileWording(tile) ?? NO_VALUE;
}

/** The same, where there is only a tile's width for it. */
export function shortTileText(tile: Tile): string {
  return abbreviate(tileText(tile));
}

/** An event's time as `DateTime` takes it: with no "Z" where the sender named no zone. */
export function timeOf({ ts, written }: Pick<TimelineEvent, "ts" | "written">): string | null {
  return ts && written !== undefined ? ts.slice(0, -1) : ts;
}

export function shortAddress(url: string): string {
  return url.replace(/^https?:\/\/(?:www\.)?/i, "").replace(/\/$/, "");
}
