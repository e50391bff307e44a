import type { Source } from "@/core/attention/sentences";
import type { Actor } from "@/server/access/actor";
import type { Transaction } from "@/server/platform/db/database";
import { notify } from "@/server/platform/events";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";
import type { CommitContext } from "@/server/services/commit-context";
import { queueEvents } from "@/server/services/webhooks/queue";
import { replyOf } from "./describe";
import { selectRepliesBy } from "./sql";
import { wakeWaiters } from "./waiters";

interface NewReply {
  source: Source;
  reply: Omit<Prisma.ReplyCreateManyInput, "id" | "agent_name" | "author_id" | "at">;
}

/** Stores replies in the caller's name, and tells webhooks, pages and waiting agents. Resolves to their ids. */
export async function addReplies(
  ctx: CommitContext & { actor?: Actor },
  tx: Transaction,
  replies: NewReply[],
): Promise<string[]> {
  const at = ctx.clock.now();
  const author_id = ctx.actor?.kind === "person" ? ctx.actor.userId : null;
  const added = new Map(replies.map((each) => [randomId(), each]));
  const ids = [...added.keys()];
  await tx.reply.createMany({
    data: [...added].map(([id, { source, reply }]) => ({
      ...reply,
      id,
      agent_name: source.agent_name,
      author_id,
      at,
    })),
  });

  const events = (await selectRepliesBy(tx.sql, "id", ids)).map((row) => ({
    type: "reply.created" as const,
    timestamp: at.toISOString(),
    data: { ...replyOf(row), ...(added.get(row.id) as NewReply).source },
  }));
  await queueEvents(ctx, tx, events, at);

  const agents = [...new Set(replies.map(({ source }) => source.agent_name))].map((agent_name) => ({
    agent_name,
  }));
  notify(ctx, tx, "replies_changed", agents);
  wakeWaiters(ctx, tx, agents);
  return ids;
}
