import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findUser } from "@/server/services/people/find";
import { issueKey, type IssuedKey } from "./issue";
import { listKeys, type KeyList } from "./list";
import { revokeKey } from "./revoke";

export function listPersonalKeys(ctx: Context): Promise<KeyList> {
  return listKeys(ctx.db, { user_id: asPerson(ctx.actor).userId, agent_name: null });
}

/** Only the operator, at the command line, may name a holder. Anyone else makes a key of their own. */
export function createPersonalKey(
  ctx: Context,
  rights: { label?: string; read_only?: boolean },
  holder?: string,
): Promise<IssuedKey> {
  const email = ctx.actor.kind === "operator" && holder !== undefined ? holder : asPerson(ctx.actor).email;
  assertMayChange(ctx.actor);
  return ctx.db.write(async (tx) => {
    const user = await findUser(tx, email);
    return issueKey(ctx, tx, { ...rights, user_id: user.id }, user.email);
  });
}

export async function revokePersonalKey(ctx: Context, id: string): Promise<Done> {
  const { userId, email } = asPerson(ctx.actor);
  assertMayChange(ctx.actor);
  await ctx.db.write((tx) => revokeKey(ctx, tx, { id, user_id: userId, agent_name: null }, email));
  return DONE;
}
