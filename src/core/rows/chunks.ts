import type { Column, Row } from "@/core/view/blocks";
import { derivedRanks, incidentalColumns } from "./cells";
import { hashOf, HASHES } from "./hash";
import { keyColumnsOf, keyTextOf, withoutNumber } from "./names";
import { columnName, findColumns, type RowKey, type Table } from "./table";

// The row index stores a table as chunks, split by a hash of each row's name. Reading one row's past then costs
// one small chunk a report, however long the tables are. No chunk depends on another report, so backfills,
// corrections and deletions need no repair.

/** About this many characters of rows make a chunk. */
const CHUNK_LENGTH = 8192;
/** Each chunk repeats the columns, so a wide table gets longer chunks. */
const ROWS_TO_COLUMNS = 8;

interface StoredChunk {
  first_hash: number;
  last_hash: number;
  content: string;
}

interface Chunk extends Table {
  /** Set where this is only part of its table: what was decided from the whole of it. */
  split?: { keyColumns: number[]; ignored: number[] };
}

type PackedColumn = [key: string, label: string, type: Column["type"], unit: string | null, rest?: object];
/** The first line of a chunk's content. The second is its rows. */
type Head = [columns: PackedColumn[], key: number | null, split?: Chunk["split"]];

/** "Cedar" and "Cedar (2)" hash alike, so that namesakes share a chunk and are numbered as in their table. */
export function hashOfName(name: string): number {
  return hashOf(withoutNumber(name));
}

export function chunksOf(table: Table, key: RowKey | undefined): StoredChunk[] {
  const columns = table.columns.map(({ key, label, type, unit, ...rest }): PackedColumn => {
    return Object.keys(rest).length > 0 ? [key, label, type, unit, rest] : [key, label, type, unit];
  });
  const whole = contentOf([columns, table.key], table.rows);
  const length = Math.max(CHUNK_LENGTH, ROWS_TO_COLUMNS * JSON.stringify(columns).length);
  const count = Math.ceil(whole.length / length);
  if (count === 1) return [{ first_hash: 0, last_hash: HASHES - 1, content: whole }];

  const split = { keyColumns: keyColumnsOf(table, key), ignored: ignoredColumns(table) };
  const width = Math.ceil(HASHES / count);
  const parts = Array.from({ length: count }, (): Row[] => []);
  for (const row of table.rows)
    parts[Math.floor(hashOfName(keyTextOf(row, split.keyColumns)) / width)]?.push(row);
  return parts.map((rows, at) => ({
    first_hash: at * width,
    last_hash: (at + 1) * width - 1,
    content: contentOf([columns, table.key, split], rows),
  }));
}

function contentOf(head: Head, rows: Row[]): string {
  return `${JSON.stringify(head)}\n${JSON.stringify(rows)}`;
}

function readHead(content: string): Omit<Chunk, "rows"> {
  const [packed, key, split] = JSON.parse(content.slice(0, content.indexOf("\n"))) as Head;
  const columns = packed.map(([key, label, type, unit, rest]) => ({ key, label, type, unit, ...rest }));
  return { columns, key, split };
}

export function readChunk(content: string): Chunk {
  return { ...readHead(content), rows: JSON.parse(content.slice(content.indexOf("\n"))) as Row[] };
}

/** The key that a chunk's table has on its own, for a series that remembers none. */
export function ownKeyOf(content: string): RowKey {
  const { columns, split } = readHead(content);
  const keyColumns = split?.keyColumns ?? keyColumnsOf(readChunk(content), undefined);
  return keyColumns.flatMap((at) => columns[at] ?? []).map(columnName);
}

export function keyColumnsOfChunk(chunk: Chunk, key: RowKey | undefined): number[] {
  return chunk.split?.keyColumns ?? keyColumnsOf(chunk, key);
}

/** Whether its table was split by another key than the series now has, and so must be split again. */
export function isOutdated(content: string, key: RowKey | undefined): boolean {
  const { columns, split } = readHead(content);
  const wanted = split && key?.length ? findColumns(columns, key) : null;
  return wanted !== null && wanted.join() !== split?.keyColumns.join();
}

/** The columns whose moves are no change to a row. */
export function ignoredColumns(chunk: Chunk): number[] {
  return chunk.split?.ignored ?? [...incidentalColumns(chunk), ...derivedRanks(chunk)];
}
