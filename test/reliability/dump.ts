import type Sqlite from "better-sqlite3";

/** One dump for each released schema, named after its last migration. */
export const DUMPS = new URL("../fixtures/stores/", import.meta.url);

/** A search index keeps its rows in shadow tables. */
export const tablesOf = (db: Sqlite.Database, types = ["table", "shadow"]) =>
  (db.pragma("main.table_list") as { name: string; type: string }[])
    .filter(({ name, type }) => types.includes(type) && name !== "sqlite_schema")
    .map(({ name }) => name)
    .sort();

/** SQL that makes the store again. It writes to shadow tables, so it needs `unsafeMode`. */
export function dumpOf(db: Sqlite.Database) {
  const schema = db
    .prepare(
      `SELECT sql || ';' FROM sqlite_schema WHERE sql NOT NULL AND name NOT LIKE 'sqlite_%'
       AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')`,
    )
    .pluck()
    .all();
  const rows = tablesOf(db).flatMap((table) => {
    const columns = (db.pragma(`table_info("${table}")`) as { name: string }[]).map(
      ({ name }) => `quote("${name}")`,
    );
    const values = db.prepare<[], string[]>(`SELECT ${columns} FROM "${table}"`).raw().all();
    return [`DELETE FROM "${table}";`, ...values.map((row) => `INSERT INTO "${table}" VALUES (${row});`)];
  });
  return ["PRAGMA foreign_keys = OFF;", "BEGIN;", ...schema, ...rows, "COMMIT;\n"].join("\n");
}
