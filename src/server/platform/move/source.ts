import { isDeepStrictEqual } from "node:util";
import Sqlite from "better-sqlite3";
import { Refusal } from "@/core/refusal";
import { storeFile } from "@/server/platform/data-dir";
import { pendingMigrations } from "@/server/platform/db/migrations";
import { QUESTION_TEXT } from "@/server/platform/db/question-text";
import { raw, sql, type Query, type Value } from "@/server/platform/db/sql";
import { sqliteSql } from "@/server/platform/db/sqlite/statements";

const BATCH_ROWS = 1000;
const BATCH_BYTES = 8 * 1024 * 1024;

export type Row = Record<string, Value>;

/** A SQLite store, open for reading only, as it was at one moment. */
export interface Source {
  /** Each table comes after those that it refers to. */
  tables: { name: string; rows: number }[];
  /** The highest number that each self-numbering table has ever given out. */
  counters: { table: string; last: number }[];
  batchesOf(table: string): AsyncGenerator<Row[]>;
  /** What each of these reports asks, by its seq. */
  questionsOf(reports: { seq: number }[]): Promise<Map<number, string | null>>;
  /** Ends the reading, and tells whether a report or an audited change has come since it began. */
  hasChanged(): boolean;
  close(): void;
}

function tablesInOrder(column: (query: string) => string[]): string[] {
  const ordered = new Set<string>();
  const visited = new Set<string>();
  function visit(table: string): void {
    if (visited.has(table)) return;
    visited.add(table);
    column(`SELECT "table" FROM pragma_foreign_key_list('${table}')`).forEach(visit);
    ordered.add(table);
  }
  // This leaves out the search index, whose tables are virtual, and SQLite's and Prisma's own.
  column(`SELECT name FROM pragma_table_list WHERE type = 'table'
    AND name NOT GLOB 'sqlite_*' AND name <> '_prisma_migrations' ORDER BY name`).forEach(visit);
  return [...ordered];
}

export function openSource(dataDir: string): Source {
  const store = new Sqlite(storeFile(dataDir), { readonly: true }).exec("BEGIN");
  const db = sqliteSql(store);
  const column = <Cell>(query: string): Cell[] => store.prepare(query).pluck().all() as Cell[];
  const readCounters = (): Source["counters"] =>
    store.prepare(`SELECT name AS "table", seq AS last FROM sqlite_sequence`).all() as Source["counters"];

  if (
    pendingMigrations("prisma/migrations", column("SELECT migration_name FROM _prisma_migrations")).length > 0
  ) {
    store.close();
    throw new Refusal(
      "CONFLICT",
      "This store was written by an older Debrief. Run `debrief serve` on it once, then move it.",
    );
  }

  async function* batchesOf(table: string): AsyncGenerator<Row[]> {
    const size = column<string>(`SELECT name FROM pragma_table_info('${table}')`)
      .map((name) => `ifnull(octet_length("${name}"), 0)`)
      .join(" + ");
    const rowsAfter = (last: number): Query =>
      sql`FROM ${raw(`"${table}"`)} WHERE rowid > ${last} ORDER BY rowid`;

    for (let last = 0; ;) {
      const ahead = await db.all<{ position: number; bytes: number }>(
        sql`SELECT rowid AS position, ${raw(size)} AS bytes ${rowsAfter(last)} LIMIT ${BATCH_ROWS}`,
      );
      let bytes = 0;
      const batch = ahead.filter((row) => (bytes += row.bytes) - row.bytes < BATCH_BYTES);
      const final = batch.at(-1);
      if (!final) return;
      yield await db.all<Row>(sql`SELECT * ${rowsAfter(last)} LIMIT ${batch.length}`);
      last = final.position;
    }
  }

  const counters = readCounters();
  return {
    tables: tablesInOrder(column).map((name) => ({
      name,
      rows: Number(column(`SELECT count(*) FROM "${name}"`)[0]),
    })),
    counters,
    batchesOf,
    async questionsOf(reports) {
      const seqs = reports.map(({ seq }) => seq);
      const rows = await db.all<{ seq: number; question_text: string | null }>(
        sql`SELECT seq, ${QUESTION_TEXT} FROM agent_reports WHERE ${db.isIn(sql`seq`, seqs)}`,
      );
      return new Map(rows.map(({ seq, question_text }) => [seq, question_text]));
    },
    hasChanged() {
      store.exec("COMMIT");
      return !isDeepStrictEqual(readCounters(), counters);
    },
    close: () => void store.close(),
  };
}
