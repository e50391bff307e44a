import { setImmediate as nextTurn } from "node:timers/promises";
import { Refusal } from "@/core/refusal";
import type { Receipt } from "@/core/report/schemas";
import { outageOf } from "@/server/platform/db/outage";
import type { CommitContext } from "@/server/services/commit-context";
import { commitFilings } from "./commit";
import type { Filing } from "./types";

/** A commit takes no further request once it holds this much. */
const COMMIT_BYTES = 1024 * 1024;
/** Roughly what a report's indexes and search terms add to a commit. */
const OVERHEAD_BYTES = 1024;

interface Waiting extends Filing {
  resolve(receipts: Receipt[]): void;
  reject(error: unknown): void;
}

export interface FilingQueue {
  /** Resolves once the reports are on disk. */
  commit(filing: Filing): Promise<Receipt[]>;
  drained(): Promise<void>;
}

/** Requests that arrive together share a commit, and so one wait for the disk. */
export function createFilingQueue(ctx: CommitContext): FilingQueue {
  const waiting: Waiting[] = [];
  let draining: Promise<void> | undefined;

  function takeGroup(): Waiting[] {
    let bytes = 0;
    const next = waiting.findIndex(({ reports }) => {
      const isFull = bytes >= COMMIT_BYTES;
      for (const report of reports) bytes += report.size_bytes + OVERHEAD_BYTES;
      return isFull;
    });
    return waiting.splice(0, next === -1 ? waiting.length : next);
  }

  async function commitGroup(group: Waiting[]): Promise<void> {
    try {
      const outcomes = await ctx.db.write((tx) => commitFilings(ctx, tx, group));
      for (const [filing, outcome] of outcomes) {
        if (outcome instanceof Refusal) filing.reject(outcome);
        else filing.resolve(outcome);
      }
    } catch (error) {
      // Trying each alone keeps one bad report from failing its neighbours.
      if (group.length > 1 && !outageOf(error)) for (const filing of group) await commitGroup([filing]);
      else for (const filing of group) filing.reject(error);
    }
  }

  async function drain(): Promise<void> {
    do {
      // Lets the requests that have already arrived join this commit.
      await nextTurn();
      await commitGroup(takeGroup());
    } while (waiting.length > 0);
    draining = undefined;
  }

  return {
    commit: (filing) =>
      new Promise((resolve, reject) => {
        waiting.push({ resolve, reject, ...filing });
        draining ??= drain();
      }),
    drained: async () => draining,
  };
}
