import type { Client } from "pg";
import { Refusal } from "@/core/refusal";
import { assertStoreExists, markMoved, readSecret } from "@/server/platform/data-dir";
import { withConversions, withConnection } from "@/server/platform/db/postgres/connection";
import { applyMigrations, asOnlyWriter, selectTableNames } from "@/server/platform/db/postgres/migrate";
import { recordPlacement, selectTimeline } from "@/server/platform/db/postgres/restored";
import { agreeOnSecret } from "@/server/platform/db/postgres/secret";
import { postgresSql } from "@/server/platform/db/postgres/statements";
import { lockDataDir } from "@/server/platform/db/sqlite/lock";
import type { Report } from "@/server/platform/generated/sqlite/client";
import { checkCount, copyCounter, copyRows, indexAnew } from "./copy";
import { openSource, type Source } from "./source";

const REPORTS = "agent_reports";
/** Terms that wait to be indexed. The copy is indexed in full. */
const BACKLOG = "search_backlog";

export interface Moved {
  reports: number;
  rows: number;
}

export type OnProgress = (copied: number, total: number) => void;

async function prepareEmpty(client: Client): Promise<void> {
  const [table] = await selectTableNames(client);
  if (table)
    throw new Refusal(
      "CONFLICT",
      `The database "${client.database}" is not empty: it has a table "${table}". Move to a new one.`,
    );
  await applyMigrations(client);
}

async function copyStore(source: Source, client: Client, onProgress: OnProgress): Promise<Moved> {
  const target = postgresSql(withConversions(client));
  const tables = source.tables.filter(({ name }) => name !== BACKLOG);
  const total = tables.reduce((sum, { rows }) => sum + rows, 0);
  const names = tables.map(({ name }) => `"${name}"`).join();
  // The store has its own version of the rows that migrations insert.
  await client.query(`TRUNCATE ${names} CASCADE`);

  let copied = 0;
  for (const table of tables) {
    for await (const rows of source.batchesOf(table.name)) {
      await copyRows(target, table.name, rows);
      if (table.name === REPORTS) await indexAnew(target, source, rows as Report[]);
      onProgress((copied += rows.length), total);
    }
    await checkCount(target, table);
  }
  for (const counter of source.counters) await copyCounter(target, counter);
  await client.query(`ANALYZE ${names}, report_terms, report_slices`);
  return { reports: tables.find(({ name }) => name === REPORTS)?.rows ?? 0, rows: total };
}

async function move(dataDir: string, client: Client, onProgress: OnProgress): Promise<Moved> {
  const timeline = await selectTimeline(client);
  const source = openSource(dataDir);
  try {
    return await asOnlyWriter(client, async () => {
      await prepareEmpty(client);
      await agreeOnSecret(client, readSecret(dataDir));
      await recordPlacement(client, timeline);
      const moved = await copyStore(source, client, onProgress);
      // Commands such as `user add` write without taking the data directory's lock.
      if (source.hasChanged())
        throw new Refusal(
          "CONFLICT",
          "The store changed during the copy, so nothing was moved. Run this again.",
        );
      return moved;
    });
  } finally {
    source.close();
  }
}

/** Copies a SQLite store into an empty PostgreSQL database in one transaction: all of it, or nothing. */
export async function moveToPostgres(dataDir: string, url: string, onProgress: OnProgress): Promise<Moved> {
  assertStoreExists(dataDir);
  const unlock = lockDataDir(dataDir, "Stop it first, or what it takes after the copy would stay behind.");
  try {
    const moved = await withConnection(url, (client) => move(dataDir, client, onProgress));
    markMoved(dataDir);
    return moved;
  } finally {
    unlock();
  }
}
