import type { Receipt } from "@/core/report/schemas";
import type { Transaction } from "@/server/platform/db/database";
import type { Platform } from "@/server/platform/platform";
import { notifyAboutAgents } from "@/server/services/notify-agents";
import { repliesWithin, replyOf } from "./describe";
import { markGiven, selectReplies, selectRepliesBy, type ReplyRow } from "./sql";

const IN_A_RECEIPT = 5;
const RECEIPT_BYTES = 24_000;

/** Records that the agent is being given these, which must have been read in this transaction. */
export async function giveReplies(
  ctx: Platform,
  tx: Transaction,
  rows: ReplyRow[],
  receiptId: string | null = null,
): Promise<void> {
  const fresh = rows.filter((row) => row.first_given_at === null);
  if (fresh.length === 0) return;
  await markGiven(
    tx.sql,
    fresh.map(({ id }) => id),
    ctx.clock.now(),
    receiptId,
  );
  notifyAboutAgents(ctx, tx, "replies_changed", fresh);
}

/**
 * Adds the oldest replies that its agent has not been given. The first answer to a filing that is retried may have
 * been lost, so a duplicate's receipt also repeats what that one held.
 */
export async function addRepliesToReceipt(
  ctx: Platform,
  tx: Transaction,
  receipt: Receipt,
  hasNew: boolean,
): Promise<void> {
  const { agent_name, report_id, duplicate } = receipt;
  const repeated = duplicate ? await selectRepliesBy(tx.sql, "given_with", [report_id]) : [];
  const limit = IN_A_RECEIPT - repeated.length;
  const fresh = hasNew
    ? await selectReplies(tx.sql, { agent_name, onlyNew: true, oldestFirst: true, limit })
    : [];

  const rows = repliesWithin(RECEIPT_BYTES, [...repeated, ...fresh]);
  await giveReplies(ctx, tx, rows, report_id);
  if (rows.length > 0) receipt.replies = rows.map(replyOf);
}
