import { setTimeout as sleep } from "node:timers/promises";
import type { SqlDriverAdapter, Transaction } from "@prisma/driver-adapter-utils";
import { Mutex } from "async-mutex";
import type BetterSqlite3 from "better-sqlite3";
import { inTransaction, plainQueries } from "@/server/platform/db/plain-queries";

/** Prisma's adapter, with the connection that its types keep private. */
export type Connection = SqlDriverAdapter & { client: BetterSqlite3.Database };

const LOCK_WAIT_MS = 3000;
const LOCK_POLL_MS = 5;

/**
 * Prisma's own adapter has one connection, so a plain query joins whichever transaction is open: it reads
 * uncommitted rows, and its write vanishes if that transaction rolls back. Here plain reads have a connection
 * of their own, and every write waits its turn.
 */
export function isolatingAdapter(writer: Connection, reader: Connection): SqlDriverAdapter {
  const turn = new Mutex();
  const { provider, adapterName } = writer;

  /** SQLite's own wait for another process's lock would block the event loop. */
  async function begin(deadline: number): Promise<void> {
    for (;;) {
      try {
        return await writer.executeScript("BEGIN IMMEDIATE");
      } catch (error) {
        const isLocked = (error as { cause?: { kind?: string } }).cause?.kind === "SocketTimeout";
        if (!isLocked || performance.now() > deadline) throw error;
        await sleep(LOCK_POLL_MS);
      }
    }
  }

  async function startTransaction(): Promise<Transaction> {
    const deadline = performance.now() + LOCK_WAIT_MS;
    const release = await turn.acquire();
    await begin(deadline).catch((error: unknown) => {
      release();
      throw error;
    });

    let isOpen = true;
    async function end(statement?: "COMMIT"): Promise<void> {
      if (!isOpen) return;
      isOpen = false;
      try {
        if (statement) await writer.executeScript(statement);
      } finally {
        if (writer.client.inTransaction) writer.client.exec("ROLLBACK");
        release();
      }
    }
    return {
      provider,
      adapterName,
      options: { usePhantomQuery: true },
      queryRaw: (query) => writer.queryRaw(query),
      executeRaw: (query) => writer.executeRaw(query),
      commit: () => end("COMMIT"),
      rollback: () => end(),
    };
  }

  return {
    provider,
    adapterName,
    startTransaction,
    ...plainQueries(reader, startTransaction),
    executeScript: (script) => inTransaction(startTransaction, () => writer.executeScript(script)),
    dispose: () =>
      turn.runExclusive(async () => {
        await reader.dispose();
        await writer.dispose();
      }),
  };
}
