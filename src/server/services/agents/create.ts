import { AGENT_NAME } from "@/core/people";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { assertMayChange } from "@/server/access/policy";
import { issueKey } from "@/server/auth/keys/issue";
import type { Transaction } from "@/server/platform/db/database";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";

interface NewAgent {
  name: string;
  read_fleet: boolean;
  owner_id: string;
}

export async function insertAgent(
  ctx: Context,
  tx: Transaction,
  { name, read_fleet, owner_id }: NewAgent,
): Promise<void> {
  assertMayChange(ctx.actor);
  if (!AGENT_NAME.test(name)) {
    const suggestion =
      name
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join("-")
        .slice(0, 64) ?? "scout";
    throw badRequest(
      `name ${quote(name)} must be 1 to 64 of a-z, 0-9, "_", "." and "-", starting with a letter or digit. Try "${suggestion}".`,
    );
  }

  if (await tx.agent.findUnique({ where: { name } })) {
    throw new Refusal("CONFLICT", `name "${name}" is taken by another agent. Choose another.`);
  }
  await tx.agent.create({
    data: { name, uid: randomId(), owner_id, read_fleet, created_at: ctx.clock.now() },
  });
  await audit(ctx, tx, "agent.create", name, { read_fleet });
}

/** With its first key. */
export function createAgent(ctx: Context, agent: NewAgent): Promise<{ name: string; key: string }> {
  const { name, owner_id } = agent;
  return ctx.db.write(async (tx) => {
    await insertAgent(ctx, tx, agent);
    const { key } = await issueKey(ctx, tx, { agent_name: name, user_id: owner_id }, name);
    return { name, key };
  });
}
