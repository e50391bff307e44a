import { readFileSync, writeFileSync } from "node:fs";
import { OWNER_ONLY_FILE, storeFile } from "@/server/platform/data-dir";
import { withConnection } from "@/server/platform/db/postgres/connection";
import { migratePostgres } from "@/server/platform/db/postgres/migrate";
import { openSqlite } from "@/server/platform/db/sqlite/open";
import { freshDatabase, freshStore } from "./store";

let sqliteTemplate: Promise<Buffer> | undefined;
let postgresTemplate: Promise<string> | undefined;

async function migratedFile() {
  const { dataDir, remove } = await freshStore();
  const { prisma } = await openSqlite(dataDir);
  await prisma.$connect();
  await prisma.$disconnect();
  const bytes = readFileSync(storeFile(dataDir));
  await remove();
  return bytes;
}

/** It lasts as long as the throwaway cluster. */
async function migratedDatabase() {
  const { name, url } = await freshDatabase();
  await withConnection(url, migratePostgres);
  return name;
}

/** As `freshStore`, but with its tables. A process migrates once and then copies, which is much quicker. */
export async function migratedStore() {
  const store = await freshStore(async () =>
    freshDatabase("", await (postgresTemplate ??= migratedDatabase())),
  );
  if (!store.env.DEBRIEF_DATABASE_URL)
    writeFileSync(storeFile(store.dataDir), await (sqliteTemplate ??= migratedFile()), {
      mode: OWNER_ONLY_FILE,
    });
  return store;
}
