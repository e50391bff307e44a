import type BetterSqlite3 from "better-sqlite3";
import { LRUCache } from "lru-cache";
import { raw, sql, type Query, type Sql, type Value } from "@/server/platform/db/sql";
import { sqliteSearch } from "./search";

type Row = Record<string, unknown>;
type Execute = (values: unknown[]) => { rows: Row[]; changes: number; lastInsertRowid?: number | bigint };

function toSqlite(value: unknown): unknown {
  if (value instanceof Date) return BigInt(value.getTime());
  if (typeof value === "boolean") return value ? 1n : 0n;
  // better-sqlite3 binds every number as a float, which FTS5 does not accept as a bound on rowid.
  return Number.isSafeInteger(value) ? BigInt(value as number) : value;
}

function compile(connection: BetterSqlite3.Database, text: string): Execute {
  const statement = connection.prepare<unknown[], Row>(text).safeIntegers(false);
  if (!statement.reader) return (values) => Object.assign(statement.run(values.map(toSqlite)), { rows: [] });

  const columnsOf = (type: string): string[] =>
    statement.columns().flatMap((column) => (column.type === type ? [column.name] : []));
  const [dates, flags] = [columnsOf("DATETIME"), columnsOf("BOOLEAN")];
  return (values) => {
    const rows = statement.all(values.map(toSqlite));
    for (const row of rows) {
      for (const name of dates) if (row[name] !== null) row[name] = new Date(row[name] as number);
      for (const name of flags) if (row[name] !== null) row[name] = row[name] === 1;
    }
    return { rows, changes: rows.length };
  };
}

/** Raw SQL straight on a connection, with each statement compiled once. */
export function sqliteSql(connection: BetterSqlite3.Database): Sql {
  const statements = new LRUCache<string, Execute>({
    max: 300,
    memoMethod: (text) => compile(connection, text),
  });

  function insertEach(table: string, rows: Record<string, Value>[], suffix: string): ReturnType<Execute>[] {
    if (!rows[0]) return [];
    const columns = Object.keys(rows[0]);
    const execute = statements.memo(
      `INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map(() => "?").join()}) ${suffix}`,
    );
    return rows.map((row) => execute(columns.map((column) => row[column])));
  }

  const self: Omit<Sql, "search"> = {
    all: async <Result>(query: Query) => statements.memo(query.sql)(query.values).rows as Result[],
    run: async (query) => statements.memo(query.sql)(query.values).changes,
    insert: async <Result>(table: string, rows: Record<string, Value>[], suffix = "") =>
      insertEach(table, rows, suffix).flatMap((outcome) => outcome.rows) as Result[],
    // RETURNING would make SQLite keep a copy of every page that each statement touches.
    append: async (table, rows) =>
      insertEach(table, rows, "").map((outcome) => Number(outcome.lastInsertRowid)),
    isIn: (column, values) =>
      values.length === 1
        ? sql`${column} = ${values[0]}`
        : sql`${column} IN (SELECT value FROM json_each(${JSON.stringify(values)}))`,
    takesIndexHints: true,
    byIndex: (name) => raw(`INDEXED BY ${name}`),
  };
  return { ...self, search: sqliteSearch(self) };
}
