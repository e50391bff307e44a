import type { SeriesState } from "@/core/series/state";
import type { RowKey } from "./table";

/** The key of each of a series' tables, by block id. All that names rows reads it here, so that all agree. */
export function rowKeysOf(state: SeriesState): Map<string, RowKey> {
  return new Map(state.tables.flatMap(({ id, rowKey }) => (rowKey ? [[id, rowKey.key] as const] : [])));
}
