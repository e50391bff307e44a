import { existsSync, writeFileSync } from "node:fs";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import { OWNER_ONLY_FILE, storeFile } from "@/server/platform/data-dir";
import type { Engine } from "@/server/platform/db/database";
import { PrismaClient } from "@/server/platform/generated/sqlite/client";
import { inTransaction } from "@/server/platform/db/plain-queries";
import { isolatingAdapter, type Connection } from "./adapter";
import { migrateSqlite } from "./migrate";
import { reclaimStep } from "./reclaim";
import { CREATE_VOCABULARY } from "./search";
import { sqliteSql } from "./statements";

async function connect(file: string, pragmas: string[]): Promise<Connection> {
  const factory = new PrismaBetterSqlite3({ url: file }, { timestampFormat: "unixepoch-ms" });
  const connection = (await factory.connect()) as Connection;
  for (const pragma of pragmas) connection.client.pragma(pragma);
  return connection;
}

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
    "journal_size_limit = 67108864",
    // Most commits rewrite the same few index pages, so a checkpoint every 32 MiB copies far less than one every 4.
    "wal_autocheckpoint = 8000",
    "temp_store = MEMORY",
  ]);
  migrateSqlite(writer.client, dataDir);
  writer.client.pragma("busy_timeout = 0");
  const reader = await connect(file, ["temp_store = MEMORY"]);
  reader.client.exec(`${CREATE_VOCABULARY}; PRAGMA query_only = ON`);

  const adapter = isolatingAdapter(writer, reader);
  const writerSql = sqliteSql(writer.client);
  return {
    prisma: new PrismaClient({
      adapter: { provider: adapter.provider, adapterName: adapter.adapterName, connect: async () => adapter },
    }),
    sql: sqliteSql(reader.client),
    enter: async () => writerSql,
    async reclaimSpace() {
      const didWork = await inTransaction(adapter.startTransaction, async () => reclaimStep(writer.client));
      // The file only shrinks at a checkpoint, and cutting a gigabyte off it at once takes half a second.
      const mode = didWork ? "PASSIVE" : "TRUNCATE";
      if (!writer.client.inTransaction) writer.client.pragma(`wal_checkpoint(${mode})`);
      return didWork;
    },
  };
}
