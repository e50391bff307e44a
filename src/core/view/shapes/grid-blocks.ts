import { plotOf } from "@/core/view/plot";
import type { WholeBlock, WholeBlockOf } from "@/core/view/view";
import { columnsOf } from "./columns";
import { spendCells, type Grid } from "./grid";
import { blockAt, type Place } from "./place";
import { eventsOf, wantsTimeline } from "./timeline";

export function tableOf(grid: Grid, place: Place): WholeBlockOf<"table"> {
  spendCells(place.reading, grid);
  return blockAt(place, { kind: "table", columns: columnsOf(grid, place), rows: grid.rows, key: null });
}

export function timelineOrTable(grid: Grid, place: Place): WholeBlock {
  const events = wantsTimeline(place) ? eventsOf(grid, place) : null;
  if (events) spendCells(place.reading, grid);
  const block = events ? blockAt(place, { kind: "timeline" as const, events }) : tableOf(grid, place);
  return grid.title === undefined ? block : { ...block, title: grid.title };
}

/** A chart and then its table, or the table alone if it suits none. */
export function charted(table: WholeBlockOf<"table">): WholeBlock[] {
  const plot = plotOf(table);
  return plot ? [{ id: `${table.id}~chart`, title: table.title, kind: "chart", plot }, table] : [table];
}
