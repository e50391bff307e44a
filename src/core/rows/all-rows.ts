import type { Column, Row } from "@/core/view/blocks";
import { keyColumnsOfChunk, readChunk } from "./chunks";
import { ColumnUnion } from "./column-union";
import { identityOf } from "./names";
import { namesInSeries, type RowWithColumns } from "./namesakes";
import type { RowKey } from "./table";

/** Together they bound the memory that one list takes. */
const MOST = { rows: 200_000, characters: 32_000_000 };

type SeenRow = [name: string, cells: Row, firstSeen: number, lastSeen: number, present: boolean];

/** Every row of a table through a series, the latest seen first. */
export interface SeenRows {
  columns: Column[];
  rows: SeenRow[];
  characters: number;
  truncated: boolean;
}

export const noSeenRows = (): SeenRows => ({ columns: [], rows: [], characters: 0, truncated: false });

export interface ReportChunks {
  at: number;
  isLatest: boolean;
  chunks: string[];
}

/** Adds the rows of older reports, given newest first. */
export function addSeenRows(seen: SeenRows, reports: ReportChunks[], key: RowKey | undefined): void {
  const union = new ColumnUnion(seen.columns);
  const byIdentity = new Map(seen.rows.map((row) => [identityOf(row[0]), row]));
  const later = (identity: string): RowWithColumns | undefined => {
    const cells = byIdentity.get(identity)?.[1];
    return cells && { columns: union.columns, cells };
  };
  for (const { at, isLatest, chunks } of reports) {
    let places: number[] | undefined;
    for (const content of chunks) {
      const chunk = readChunk(content);
      namesInSeries(chunk, keyColumnsOfChunk(chunk, key), later).forEach((name, index) => {
        const known = byIdentity.get(identityOf(name));
        if (known) return void (known[2] = at);
        seen.truncated ||= seen.rows.length >= MOST.rows || seen.characters >= MOST.characters;
        if (seen.truncated) return;

        places ??= union.add(chunk.columns);
        const cells = Array.from(
          union.layOut(chunk.rows[index] ?? [], chunk.columns, places),
          (cell) => cell ?? null,
        );
        const row: SeenRow = [name, cells, at, at, isLatest];
        seen.rows.push(row);
        seen.characters += content.length / chunk.rows.length;
        byIdentity.set(identityOf(name), row);
      });
    }
  }
}
