import { issueKey, type IssuedKey } from "@/server/auth/keys/issue";
import { listKeys, type KeyList } from "@/server/auth/keys/list";
import { revokeKey } from "@/server/auth/keys/revoke";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findManagedAgent } from "./find";

export async function listAgentKeys(ctx: Context, name: string): Promise<KeyList> {
  await findManagedAgent(ctx, name);
  return listKeys(ctx.db, { agent_name: name });
}

export function createAgentKey(
  ctx: Context,
  { name, label }: { name: string; label?: string },
): Promise<IssuedKey> {
  return ctx.db.write(async (tx) => {
    const agent = await findManagedAgent(ctx, name);
    const maker = ctx.actor.kind === "person" ? ctx.actor.userId : agent.owner_id;
    return issueKey(ctx, tx, { agent_name: name, user_id: maker, label }, name);
  });
}

export async function revokeAgentKey(
  ctx: Context,
  { name, id }: { name: string; id: string },
): Promise<Done> {
  await ctx.db.write(async (tx) => {
    await findManagedAgent(ctx, name);
    await revokeKey(ctx, tx, { id, agent_name: name }, name);
  });
  return DONE;
}
