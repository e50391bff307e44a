import { setTimeout as sleep } from "node:timers/promises";
import type { SqlDriverAdapter, Transaction } from "@prisma/driver-adapter-utils";
import { Mutex } from "async-mutex";
import type { Connection } from "./driver";

const LOCK_WAIT_MS = 3000;
const LOCK_POLL_MS = 5;

/**
 * Prisma's own adapter has one connection, so a plain query joins whichever transaction is open: it reads
 * uncommitted rows, and its write vanishes if that transaction rolls back. Here plain queries have a read-only
 * connection of their own, and transactions run one at a time.
 */
export function isolatingAdapter(
  { adapter: writer, driver }: Connection,
  { adapter: reader }: Connection,
): SqlDriverAdapter {
  const writeLock = new Mutex();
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
    const release = await writeLock.acquire();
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
        if (driver.inTransaction) driver.exec("ROLLBACK");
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
    queryRaw: (query) => reader.queryRaw(query),
    executeRaw: (query) => reader.executeRaw(query),
    executeScript: (script) => reader.executeScript(script),
    dispose: () =>
      writeLock.runExclusive(async () => {
        await reader.dispose();
        await writer.dispose();
      }),
  };
}
