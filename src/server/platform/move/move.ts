import type { Client } from "pg";
import { Refusal } from "@/core/refusal";
import { readSecret } from "@/server/platform/data-dir";
import type { Report } from "@/server/platform/generated/sqlite/client";
import { guarded, withConnection } from "@/server/platform/db/postgres/connection";
import { applyMigrations, asOnlyWriter, selectTableNames } from "@/server/platform/db/postgres/migrate";
import { agreeOnSecret } from "@/server/platform/db/postgres/secret";
import { postgresSql } from "@/server/platform/db/postgres/statements";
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
  const target = postgresSql(guarded(client));
  const tables = source.tables.filter(({ name }) => name !== BACKLOG);
  const total = tables.reduce((sum, { rows }) => sum + rows, 0);
  const names = tables.map(({ name }) => `"${name}"`).join();
  // The store has its own version of the rows that migrations insert.
  await client.query(`TRUNCATE ${names} CASCADE`);

  let copied = 0;
  for (const table of tables) {
    for await (const rows of source.batchesOf(table.name)) {
      await copyRows(target, table.name, rows);
      if (table.name === REPORTS) await indexAnew(target, rows as Report[]);
      onProgress((copied += rows.length), total);
    }
    await checkCount(target, table);
  }
  for (const counter of source.counters) await copyCounter(target, counter);
  await client.query(`ANALYZE ${names}, report_terms, report_slices`);
  return { reports: tables.find(({ name }) => name === REPORTS)?.rows ?? 0, rows: total };
}

/** Copies a SQLite store into an empty PostgreSQL database in one transaction: all of it, or nothing. */
export async function moveToPostgres(dataDir: string, url: string, onProgress: OnProgress): Promise<Moved> {
  const source = openSource(dataDir);
  async function move(client: Client): Promise<Moved> {
    await prepareEmpty(client);
    await agreeOnSecret(client, readSecret(dataDir));
    const moved = await copyStore(source, client, onProgress);
    if (source.hasMovedOn())
      throw new Refusal(
        "CONFLICT",
        "The store changed during the copy, so nothing was moved. Stop the server, then run this again.",
      );
    return moved;
  }

  try {
    return await withConnection(url, (client) => asOnlyWriter(client, () => move(client)));
  } finally {
    source.close();
  }
}
