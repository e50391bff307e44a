import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { serve } from "#test/server";
import { raw } from "@/server/platform/db/sql";

test("the writer waits for the disk at each commit, and can give space back", async () => {
  const { db } = (await serve()).ctx;
  const pragmas = await db.write((tx) =>
    tx.sql.all(
      raw("SELECT * FROM pragma_synchronous, pragma_journal_mode, pragma_auto_vacuum, pragma_foreign_keys"),
    ),
  );
  expect(pragmas).toEqual([{ synchronous: 2, journal_mode: "wal", auto_vacuum: 2, foreign_keys: 1 }]);
  expect(await db.write((tx) => tx.sql.all(raw("PRAGMA fullfsync")))).toEqual([{ fullfsync: 1 }]);
});

test("only its owner can read the data directory", async () => {
  const { dataDir } = (await serve()).ctx.settings;
  const paths = [dataDir, ...readdirSync(dataDir).map((name) => join(dataDir, name))];
  expect(paths).toContain(join(dataDir, "debrief.db-wal"));
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});
