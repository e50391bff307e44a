import { short } from "@/core/changes/wording";
import { formatNumber } from "@/core/values/format";
import { tileWording } from "@/core/values/tile-text";
import type { Preview } from "@/core/view/preview-schema";

const TILES = 3;

const count = (size: number, noun: string): string => `${formatNumber(size)} ${noun}${size === 1 ? "" : "s"}`;

/** What a report holds, in a line: "Errors 3; Uptime 99.9%; 12 rows". Empty if its preview is. */
export function gistOf({ tiles = [], table, timeline, text }: Preview): string {
  const numbers = tiles.slice(0, TILES).flatMap((tile) => {
    const value = tileWording(tile);
    return value === null ? [] : `${tile.label} ${short(value)}`;
  });
  return [
    ...numbers,
    table && count(table.row_count, "row"),
    timeline && count(timeline.event_count, "event"),
    text && short(text.trim().replace(/\s*\n\s*/g, " · "), 120),
  ]
    .filter(Boolean)
    .join("; ");
}
