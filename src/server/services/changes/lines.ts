import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";
import type { Changes } from "@/core/changes/changes";
import { Refusal } from "@/core/refusal";
import { sql } from "@/server/platform/db/sql";
import type { Context } from "@/server/services/context";
import { selectSummaries, type SummaryRow } from "@/server/services/reports/sql/feed";
import { LARGE_BYTES, runTask } from "@/server/services/workload/run";
import { findPredecessors, loadComparison } from "./load-comparison";

export type ChangeLine = Pick<Changes, "summary" | "notability"> & {
  /** Only its prose differs. */
  isProse: boolean;
};

/** The seqs of two reports of one series. */
interface Pair {
  after: number;
  before: number;
}

/** One call starts no more comparisons once it has read this much. The next call finds those in the cache, and goes on. */
const BYTES_A_CALL = 8 * 1024 * 1024;

// A report never changes and its id is never reused. What an owner can change is part of the key.
const cache = new LRUCache<string, ChangeLine>({
  maxSize: 8 * 1024 * 1024,
  sizeCalculation: ({ summary }, key) => key.length + summary.length,
});

/** However many pages ask at once, only one comparison's payloads are in memory. */
const oneAtATime = new Mutex();

/**
 * What changed within each pair, in a line. Null where a report is gone, or the call had too much to read.
 * The caller must already have checked access to the reports.
 */
export async function changeLines(ctx: Context, pairs: Pair[]): Promise<(ChangeLine | null)[]> {
  if (pairs.length === 0) return [];
  const seqs = pairs.flatMap(({ after, before }) => [after, before]);
  const reports = new Map((await selectSummaries(ctx.db.sql, seqs)).map((report) => [report.seq, report]));
  const version = await settingsVersion(ctx);

  const wanted = pairs.flatMap((pair, index) => {
    const [after, before] = [reports.get(pair.after), reports.get(pair.before)];
    if (!after || !before) return [];
    const key = [after.id, before.id, version].join(" ");
    return { index, key, after, before, size: after.size_bytes + before.size_bytes };
  });

  const lines: (ChangeLine | null)[] = pairs.map(() => null);
  let bytesRead = 0;
  for (const { index, key, after, before } of wanted.sort((a, b) => a.size - b.size)) {
    if (!cache.has(key) && bytesRead < BYTES_A_CALL) {
      bytesRead += await oneAtATime.runExclusive(() =>
        cache.has(key) ? 0 : compareInto(key, ctx, after, before),
      );
    }
    lines[index] = cache.get(key) ?? null;
  }
  return lines;
}

/** It rises whenever an owner changes a unit or a row key, on any instance. That is rare, so one number serves all series. */
async function settingsVersion({ db }: Context): Promise<number> {
  const [last] = await db.sql.all<{ id: number }>(
    sql`SELECT id FROM audit_log WHERE action = 'series.settings' ORDER BY id DESC LIMIT 1`,
  );
  return last?.id ?? 0;
}

/** Caches the line under `key`, and resolves to how many bytes that took to read. */
async function compareInto(
  key: string,
  ctx: Context,
  after: SummaryRow,
  before: SummaryRow,
): Promise<number> {
  // A reservation lasts until its request ends, while these payloads are let go after each comparison.
  const unreserved = { ...ctx, reserveMemory: undefined };
  try {
    const { input, bytes } = await loadComparison(
      unreserved,
      after,
      before,
      await findPredecessors(ctx, after),
    );
    // Always in the worker: a page's many small comparisons would add up on the main thread.
    const { summary, notability, texts, ...others } = await runTask(
      ctx,
      { pool: "reading", bytes: LARGE_BYTES },
      "compareStored",
      input,
    );
    const isProse = texts.length > 0 && Object.values(others).every((list) => list.length === 0);
    cache.set(key, { summary, notability, isProse });
    return bytes;
  } catch (error) {
    // A report that has just been deleted, or is too large to parse, costs only its own line.
    if (error instanceof Refusal) return after.size_bytes + before.size_bytes;
    throw error;
  }
}
