import { Mutex } from "async-mutex";
import type { Changes } from "@/core/changes/changes";
import { Refusal } from "@/core/refusal";
import type { Context } from "@/server/services/context";
import { selectSummaries } from "@/server/services/reports/sql/feed";
import { LARGE_BYTES } from "@/server/services/workload/run";
import { compare, comparisonKeys, lastComparison } from "./cache";
import { findPredecessors, planComparison } from "./load-comparison";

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
  const keyOf = await comparisonKeys(ctx);

  const wanted = pairs.flatMap((pair, index) => {
    const [after, before] = [reports.get(pair.after), reports.get(pair.before)];
    if (!after || !before) return [];
    const key = keyOf(after, before);
    return { index, key, after, before, size: after.size_bytes + before.size_bytes };
  });

  const lines: (ChangeLine | null)[] = pairs.map(() => null);
  let bytesRead = 0;
  // A reservation lasts until its request ends, while these payloads are let go after each comparison.
  const unreserved = { ...ctx, reserveMemory: undefined };
  for (const { index, key, after, before } of wanted.sort((a, b) => a.size - b.size)) {
    const compareNow = async (): Promise<Changes> => {
      const plan = await planComparison(ctx, after, before, await findPredecessors(ctx, after));
      bytesRead += plan.bytes;
      // Always in the worker: a page's many small comparisons would add up on the main thread.
      return compare(unreserved, key, plan, LARGE_BYTES);
    };
    const changes =
      lastComparison(key) ?? (bytesRead < BYTES_A_CALL ? oneAtATime.runExclusive(compareNow) : undefined);
    if (changes) lines[index] = await changes.then(lineOf, noLine);
  }
  return lines;
}

function lineOf({ summary, notability, texts, ...others }: Changes): ChangeLine {
  const isProse = texts.length > 0 && Object.values(others).every((list) => list.length === 0);
  return { summary, notability, isProse };
}

/** A report that has just been deleted, or is too costly to compare, costs only its own line. */
function noLine(error: unknown): null {
  if (error instanceof Refusal) return null;
  throw error;
}
