import { audit } from "@/server/access/audit";
import { asPerson } from "@/server/access/policy";
import { findClient } from "@/server/auth/oauth/clients";
import { randomId } from "@/server/platform/random";
import { insertAgent } from "@/server/services/agents/create";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";

/** Lets a client report as an agent, which may be made for the purpose. Resolves to the connection's id. */
export function openConnection(
  ctx: Context,
  client_id: string,
  { name, is_new }: { name: string; is_new: boolean },
): Promise<string> {
  const { userId: user_id } = asPerson(ctx.actor);
  return ctx.db.write(async (tx) => {
    const client = await findClient(tx, client_id);
    if (is_new) await insertAgent(ctx, tx, { name, owner_id: user_id, read_fleet: false });
    else await findManagedAgent(ctx, name);

    // A connection that only files is never reused, since an intruder may have its tokens.
    const parties = { agent_name: name, user_id, client_id };
    const { id } =
      (await tx.connection.findFirst({ where: { ...parties, files_only: false } })) ??
      (await tx.connection.create({ data: { ...parties, id: randomId(), created_at: ctx.clock.now() } }));
    await audit(ctx, tx, "key.connect", name, { client: client.name });
    return id;
  });
}
