import { Refusal } from "@/core/refusal";
import { agentsToReplyTo, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";

/** Those of these agents that the caller may answer and leave notes for. */
export async function mayReplyAmong({ db, actor }: Context, names: string[]): Promise<Set<string>> {
  if (actor.kind !== "person" || names.length === 0) return new Set();
  const agents = await db.agent.findMany({
    where: { AND: [{ name: { in: [...new Set(names)] } }, agentsToReplyTo(actor)] },
    select: { name: true },
  });
  return new Set(agents.map(({ name }) => name));
}

export async function mayReply(ctx: Context, name: string): Promise<boolean> {
  return (await mayReplyAmong(ctx, [name])).has(name);
}

export async function assertMayReply(ctx: Context, names: string[]): Promise<void> {
  assertMayChange(ctx.actor);
  const allowed = await mayReplyAmong(ctx, names);
  const other = names.find((name) => !allowed.has(name));
  if (other === undefined) return;
  throw new Refusal(
    "FORBIDDEN",
    `You may read "${other}", but not reply to it. Ask its owner to let you reply.`,
  );
}
