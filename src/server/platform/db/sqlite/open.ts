import { existsSync, writeFileSync } from "node:fs";
import { OWNER_ONLY_FILE, storeFile } from "@/server/platform/data-dir";
import { TRANSACTION_LIMITS, type Engine } from "@/server/platform/db/database";
import { PrismaClient } from "@/server/platform/generated/sqlite/client";
import { isolatingAdapter } from "./adapter";
import { connect } from "./driver";
import { migrateSqlite } from "./migrate";
import { reclaimStep } from "./reclaim";
import { CREATE_VOCABULARY } from "./search";
import { sqliteSql } from "./statements";

export async function openSqlite(dataDir: string): Promise<Engine> {
  const file = storeFile(dataDir);
  const isNew = !existsSync(file);
  // SQLite gives its journal files the permissions of the store itself.
  if (isNew) writeFileSync(file, "", { flag: "a", mode: OWNER_ONLY_FILE });

  // The order matters: auto_vacuum is ignored once in WAL mode, and entering WAL mode lowers synchronous.
  const writer = await connect(file, [
    ...(isNew ? ["auto_vacuum = INCREMENTAL"] : []),
    "journal_mode = WAL",
    "synchronous = FULL",
    // On macOS an ordinary flush stops at the drive's cache. Other systems ignore this.
    "fullfsync = ON",
    // Commits rewrite the same few pages, and a checkpoint copies each only once. The default is 1,000 pages.
    "wal_autocheckpoint = 4000",
    "journal_size_limit = 67108864",
    "temp_store = MEMORY",
  ]);
  migrateSqlite(writer.driver, dataDir);
  writer.driver.pragma("busy_timeout = 0");
  const reader = await connect(file, ["temp_store = MEMORY"]);
  reader.driver.exec(`${CREATE_VOCABULARY}; PRAGMA query_only = ON`);

  const adapter = isolatingAdapter(writer, reader);
  const writerSql = sqliteSql(writer.driver);
  const prisma = new PrismaClient({
    adapter: { provider: adapter.provider, adapterName: adapter.adapterName, connect: async () => adapter },
  });
  return {
    prisma,
    sql: sqliteSql(reader.driver),
    transactionSql: () => writerSql,
    // SQLite's LIKE ignores case by itself.
    containing: (text) => ({ contains: text }),
    async reclaimSpace() {
      const didWork = await prisma.$transaction(async () => reclaimStep(writer.driver), TRANSACTION_LIMITS);
      // The file only shrinks at a checkpoint, and cutting a gigabyte off it at once takes half a second.
      const mode = didWork ? "PASSIVE" : "TRUNCATE";
      if (!writer.driver.inTransaction) writer.driver.pragma(`wal_checkpoint(${mode})`);
      return didWork;
    },
  };
}
