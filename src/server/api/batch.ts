import { setImmediate as nextTurn } from "node:timers/promises";
import { LIMITS } from "@/core/limits";
import { Refusal } from "@/core/refusal";
import { jsonSize } from "@/core/view/json-size";
import type { Context } from "@/server/services/context";

/** A batch whose answers pass this must reserve memory, like any other large request. */
const LARGE_ANSWERS = 1024 * 1024;
const MOST_ANSWERS = LIMITS.requestBytes;

interface Progress {
  /** The size of the answers before the last. */
  bytes: number;
  last: unknown;
}

const batches = new WeakMap<Context, Promise<Progress>>();

/**
 * Runs the queries of one request one after another, with other requests served in between, and refuses the rest
 * once their answers are too large. A hundred at once would block the event loop, and keep a hundred payloads in memory.
 */
export function runInSequence<Answer extends { ok: boolean; data?: unknown }>(
  ctx: Context,
  query: () => Promise<Answer>,
): Promise<Answer> {
  const before = batches.get(ctx);
  let bytes = 0;

  async function after(progress: Progress): Promise<Answer> {
    bytes = progress.bytes + jsonSize(progress.last, MOST_ANSWERS);
    if (bytes > MOST_ANSWERS) {
      throw new Refusal("PAYLOAD_TOO_LARGE", "The answers to this batch pass 16 MiB. Ask for fewer at once.");
    }
    if (bytes > LARGE_ANSWERS) await ctx.reserveMemory?.(MOST_ANSWERS);
    await nextTurn();
    return query();
  }

  const answer = before ? before.then(after) : query();
  batches.set(
    ctx,
    answer.catch(() => undefined).then((last) => ({ bytes, last: last?.data })),
  );
  return answer;
}
