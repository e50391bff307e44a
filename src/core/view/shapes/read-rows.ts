import type { JsonObject } from "@/core/json/value";
import type { WholeBlock } from "@/core/view/view";
import { sampleOf } from "./grid";
import { tableOf, timelineOrTable } from "./grid-blocks";
import { groupsOf } from "./groups";
import { withChildrenAsRows } from "./nested-rows";
import { placeUnder, type Place } from "./place";
import { gridOfRecords } from "./record-grid";
import { chartedBySeries } from "./series-chart";
import { isPoint } from "./time-series";
import { areBranches, treeOf } from "./tree";

/** Groups inside groups are taken apart down to this depth of the payload. */
const DEEPEST = 6;

/** Records as a table or a timeline. `labels` are the keys that they took from the groups that held them. */
export function readRows(records: JsonObject[], place: Place, labels: string[] = []): WholeBlock[] {
  const grouped = readGroups(records, place, labels);
  if (grouped) return grouped;
  if (areBranches(records)) return [treeOf(records, place)];
  const grid = gridOfRecords(withChildrenAsRows(records) ?? records, place.reading.spareCells);
  if (grid.headings.length === 0) return [treeOf(records, place)];
  const block = timelineOrTable(grid, place);
  const isSeries =
    grid.headings.length === 2 && sampleOf(records, 20).every((each) => "value" in each && isPoint(each));
  return isSeries && block.kind === "table" ? chartedBySeries(block, []) : [block];
}

/** The members of every group as one table, and then the groups, if they say more. Null unless the records are groups. */
export function readGroups(records: JsonObject[], place: Place, labels: string[] = []): WholeBlock[] | null {
  const groups = place.depth > DEEPEST ? null : groupsOf(records, place, labels);
  if (!groups) return null;
  const inner = placeUnder(place, groups.key, place.depth + 1);
  const members = groups.areSeries
    ? chartedBySeries(tableOf(gridOfRecords(groups.members, place.reading.spareCells), inner), groups.labels)
    : readRows(groups.members, inner, groups.labels);
  if (groups.summaries.length === 0) return members;
  const summaries = tableOf(gridOfRecords(groups.summaries, place.reading.spareCells), place);
  // With no title, it would seem to belong under the members' one.
  return [...members, { ...summaries, title: summaries.title ?? "Summary" }];
}
