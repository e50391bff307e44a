import { quote, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";

/** Each is audited under its agent, or under its person if it is a personal key. Resolves to how many went. */
export async function revokeKeys(
  ctx: Context,
  tx: Transaction,
  where: Prisma.KeyWhereInput,
  reason?: string,
): Promise<number> {
  const keys = await tx.key.findMany({ where, include: { user: true } });
  await tx.key.deleteMany({ where });
  for (const { agent_name, user, prefix } of keys)
    await audit(ctx, tx, "key.revoke", agent_name ?? user.email, { prefix, ...(reason && { reason }) });
  return keys.length;
}

export async function revokeKey(
  ctx: Context,
  tx: Transaction,
  where: Prisma.KeyWhereInput & { id: string },
  holder: string,
): Promise<void> {
  if (await revokeKeys(ctx, tx, where)) return;
  throw new Refusal("NOT_FOUND", `${holder} has no key ${quote(where.id)}. List the keys to see their ids.`);
}

/** The agent keys that a person made go on filing, and never read again. */
export async function restrictKeys(
  ctx: Context,
  tx: Transaction,
  maker: { user_id: string },
  reason: string,
): Promise<void> {
  const where = { ...maker, agent_name: { not: null }, files_only: false };
  for (const { agent_name, prefix } of await tx.key.findMany({ where }))
    await audit(ctx, tx, "key.restrict", agent_name ?? "", { prefix, reason });
  await tx.key.updateMany({ where, data: { files_only: true } });
}
