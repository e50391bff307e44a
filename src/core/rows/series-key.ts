import type { SeriesState } from "@/core/series/state";
import type { RowKey } from "./table";
import { fieldOfBlock } from "./tables-of";

/** The key of each of a series' tables, by block id. */
export type RowKeys = Map<string, RowKey>;

/** All that names rows reads its keys here, so that comparisons, history and limits agree. */
export function rowKeysOf({ tables, chosenKeys = [] }: SeriesState): RowKeys {
  const keys: RowKeys = new Map(chosenKeys.map(({ table, key }) => [table, key]));
  for (const { id, rowKey } of tables) {
    const key = chosenKeys.find(({ table }) => table === fieldOfBlock(id))?.key ?? rowKey?.key;
    if (key) keys.set(id, key);
  }
  return keys;
}

/** The key of the table at a field, however its id has been spelled. The spelling that came first decides. */
export function keyAt(keys: RowKeys, field: string): RowKey | undefined {
  return [...keys].find(([id]) => fieldOfBlock(id) === field || `=${id}` === field)?.[1];
}
