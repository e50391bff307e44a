import { Mutex } from "async-mutex";
import type { Pool } from "pg";
import { SECOND } from "@/core/time";
import { withConversions, ignoreLoss, throwNamingOutage, type Queryable } from "./connection";

/**
 * One advisory lock admits one writer among all instances. So `seq` is given in commit order, and what a
 * transaction has read stays true. A stricter isolation level would take its snapshot before the lock is won.
 */
export const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED";
export const TAKE_WRITE_LOCK = "SELECT pg_advisory_xact_lock(hashtext('debrief'), 1)";

/** A receipt says that the report is on disk, whatever the database's default. Stricter settings are left alone. */
const WAIT_FOR_DISK =
  "SELECT set_config('synchronous_commit', 'local', true) WHERE current_setting('synchronous_commit') = 'off'";

/** An instance that falls silent while it holds the lock loses it, and sooner than the others give up waiting. */
const SILENCE_ALLOWED = 15 * SECOND;
const LOCK_WAIT = 20 * SECOND;

export interface Write extends Queryable {
  commit(): Promise<void>;
  /** Does nothing once the transaction has ended. */
  rollback(): Promise<void>;
}

/** Writers queue here, not in the pool, where they would starve the reads that the open transaction needs. */
export function writeStarter(pool: Pool): () => Promise<Write> {
  const turn = new Mutex();

  return async () => {
    const deadline = performance.now() + LOCK_WAIT;
    const endTurn = await turn.acquire();
    const client = await pool.connect().catch((error: unknown) => {
      endTurn();
      return throwNamingOutage(error);
    });
    const connection = withConversions(client.on("error", ignoreLoss));

    let isOpen = true;
    async function end(statement: "COMMIT" | "ROLLBACK"): Promise<boolean> {
      if (!isOpen) return false;
      isOpen = false;
      let isSound = false;
      try {
        const { command } = await connection.query({ text: statement });
        isSound = true;
        return command === statement;
      } finally {
        client.off("error", ignoreLoss).release(!isSound);
        endTurn();
      }
    }

    const write: Write = {
      query: (config) =>
        isOpen ? connection.query(config) : Promise.reject(new Error("The transaction has ended.")),
      async commit() {
        // After a failed statement, PostgreSQL answers COMMIT by rolling back, with no error.
        if (!(await end("COMMIT"))) throw new Error("The transaction was rolled back.");
      },
      // A lost connection has rolled back already, and the error that led here is the one to report.
      rollback: async () => void (await end("ROLLBACK").catch(ignoreLoss)),
    };

    try {
      const wait = Math.ceil(Math.max(SECOND, deadline - performance.now()));
      await write.query({
        text: `${BEGIN}; ${WAIT_FOR_DISK}; SET LOCAL lock_timeout = ${wait};
          SET LOCAL idle_in_transaction_session_timeout = ${SILENCE_ALLOWED}; ${TAKE_WRITE_LOCK}`,
      });
      return write;
    } catch (error) {
      await write.rollback();
      throw error;
    }
  };
}
