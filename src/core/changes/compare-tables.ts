import type { WholeBlockOf } from "@/core/view/view";
import type { TableChange } from "./changes";
import { diffRows, type RowDiff } from "./diff-rows";
import { unpairedAfter, unpairedBefore } from "@/core/rows/pairing";
import { learnKeyFrom } from "@/core/rows/learn-key";
import type { Table } from "@/core/rows/table";
import { brief, type Sampler } from "./sample";

/** `findEarlier` gives the same table one report before `before`. It is asked only if the two share no row. */
export function compareTables(
  before: Table,
  after: WholeBlockOf<"table">,
  findEarlier: () => Table | undefined,
  sampler: Sampler,
): TableChange | null {
  const diff = diffRows(before, after, learnKeyFrom([before, after]));
  const carriesOver = sharesRows(before, diff) || usuallyCarriesOver(findEarlier(), before, after);
  const removed = carriesOver ? diff.removed : [];

  // An empty table says nothing of its columns.
  const bothHaveRows = before.rows.length > 0 && after.rows.length > 0;
  const labels = (table: Table, places: number[]): string[] =>
    bothHaveRows ? places.map((at) => table.columns[at]?.label ?? "") : [];
  const addedColumns = labels(after, unpairedAfter(diff.columnPartners));
  const removedColumns = labels(before, unpairedBefore(diff.columnPartners, before.columns.length));
  if ([diff.added, removed, diff.changed, addedColumns, removedColumns].every((list) => list.length === 0)) {
    return null;
  }

  const keepsEarlierColumns = after.rows.length === 0;
  const earlierPlaces = keepsEarlierColumns ? [...before.columns.keys()] : diff.columnPartners;
  const earlierCell = (row: number, column: number): ReturnType<typeof brief> =>
    brief(before.rows[row]?.[earlierPlaces[column] ?? -1]);
  const placed = (index: number): TableChange["added_rows"][number] => ({
    index,
    row: (after.rows[index] ?? []).map(brief),
  });

  return {
    block: after.id,
    title: after.title,
    columns: keepsEarlierColumns ? before.columns : after.columns,
    key: keepsEarlierColumns ? diff.key.map((at) => diff.columnPartners[at] ?? at) : diff.key,
    carries_over: carriesOver,
    added: diff.added.length,
    removed: removed.length,
    changed: diff.changed.length,
    // Removed rows get room first: the others can be seen in the table itself.
    removed_rows: sampler.take(removed, (index) => ({
      index,
      row: earlierPlaces.map((_, column) => earlierCell(index, column)),
    })),
    changed_rows: sampler.take(diff.changed, ({ index, partner, columns }) => ({
      ...placed(index),
      cells: columns.map((column) => ({
        column,
        before: earlierCell(partner, column),
        after: brief(after.rows[index]?.[column]),
      })),
    })),
    added_rows: sampler.take(diff.added, placed),
    added_ranges: sampler.ranges(diff.added),
    changed_ranges: sampler.ranges(diff.changed.map(({ index }) => index)),
    added_columns: addedColumns,
    removed_columns: removedColumns,
  };
}

function sharesRows(before: Table, diff: RowDiff): boolean {
  return before.rows.length === 0 || diff.removed.length < before.rows.length;
}

/** Tells a list of open incidents that were all resolved from a list of each day's new leads. */
function usuallyCarriesOver(earlier: Table | undefined, before: Table, after: Table): boolean {
  if (!earlier || earlier.rows.length === 0) return after.rows.length === 0;
  return sharesRows(earlier, diffRows(earlier, before, learnKeyFrom([earlier, before])));
}
