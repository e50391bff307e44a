import { short } from "@/core/changes/wording";
import { countOf } from "@/core/values/format";
import { tileWording } from "@/core/values/tile-text";
import type { Preview } from "@/core/view/preview-schema";

const TILES = 3;

/** What a report holds, in a line: "Errors 3; Uptime 99.9%; 12 rows". Empty if its preview is. */
export function gistOf({ tiles = [], table, timeline, text }: Preview): string {
  const numbers = tiles.slice(0, TILES).flatMap((tile) => {
    const value = tileWording(tile);
    return value === null ? [] : `${tile.label} ${short(value)}`;
  });
  return [
    ...numbers,
    table && countOf(table.row_count, "row"),
    timeline && countOf(timeline.event_count, "event"),
    text && short(text.trim().replace(/\s*\n\s*/g, " · "), 120),
  ]
    .filter(Boolean)
    .join("; ");
}
