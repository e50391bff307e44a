import { quote, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";

export async function revokeKey(
  ctx: Context,
  tx: Transaction,
  where: Prisma.KeyWhereInput & { id: string },
  holder: string,
): Promise<void> {
  const key = await tx.key.findFirst({ where });
  if (!key)
    throw new Refusal(
      "NOT_FOUND",
      `${holder} has no key ${quote(where.id)}. List the keys to see their ids.`,
    );

  await tx.key.delete({ where: { id: key.id } });
  await audit(ctx, tx, "key.revoke", holder, { prefix: key.prefix });
}
