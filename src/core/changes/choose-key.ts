import type { Column, Row } from "@/core/view/blocks";
import { namesIdentifier } from "./column-roles";
import { pairUp, unpairedAfter, type Partners } from "./pairing";
import { candidateKeys, countsRows, identifies, identityOf, type RowKey } from "./row-key";

/** The share of rows that must carry over under a name before it is believed rather than an id. */
const MOST_ROWS = 0.6;

/** The columns on which to match the rows of two tables that have the same columns; none for the whole row. */
export function chooseKey(columns: Column[], before: Row[], after: Row[]): RowKey {
  const usable = candidateKeys({ columns, rows: after.length > 0 ? after : before, key: null }).filter(
    (key) => identifies(key, before) && identifies(key, after),
  );
  const partnersUnder = (key: RowKey): Partners =>
    pairUp(
      before.map((row) => identityOf(row, key)),
      after.map((row) => identityOf(row, key)),
    );
  const carried = (partners: Partners): number => after.length - unpairedAfter(partners).length;
  const isCounter = (key: RowKey): boolean => key.every((column) => countsRows(column, after));

  const [likeliest = [], ...others] = usable;
  if (others.length === 0) return likeliest;

  // 1, 2, 3 is a true id if the rows that carry over all keep their number.
  const counter = others.find(isCounter);
  if (counter) {
    const [byName, byNumber] = [partnersUnder(likeliest), partnersUnder(counter)];
    const agree = byName.every((partner, index) => partner === undefined || partner === byNumber[index]);
    if (agree && carried(byName) > 0) return counter;
  }

  // An id or a date may be made afresh on each run, for the same things.
  const mayBeFresh = columns.some(
    (column, at) => likeliest.includes(at) && (column.type === "date" || namesIdentifier(column)),
  );
  if (!mayBeFresh || carried(partnersUnder(likeliest)) > 0) return likeliest;
  const enough = MOST_ROWS * Math.max(before.length, after.length);
  return others.find((key) => !isCounter(key) && carried(partnersUnder(key)) >= enough) ?? likeliest;
}
