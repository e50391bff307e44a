import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import { passAgent } from "@/server/services/agents/update";
import type { Context } from "@/server/services/context";
import { SsoRefusal } from "./refusal";

/** Gives the person the agents and shares of an account that no one has used, and deletes that account. */
async function mergeUnused(ctx: Context, tx: Transaction, unused: User, user: User): Promise<void> {
  for (const { name } of await tx.agent.findMany({ where: { owner_id: unused.id } }))
    await passAgent(ctx, tx, name, user);
  const newToThem = { owner_id: { not: user.id }, shares: { none: { user_id: user.id } } };
  await tx.share.updateMany({ where: { user_id: unused.id, agent: newToThem }, data: { user_id: user.id } });
  await tx.user.delete({ where: { id: unused.id } });
}

/** Moves a person to the address that the provider now vouches for, unless that is someone else's here. */
export async function followAddress(ctx: Context, tx: Transaction, user: User, email: string): Promise<User> {
  const other = await tx.user.findUnique({ where: { email } });
  if (other) {
    const isUnused = await tx.user.findFirst({
      where: { email, accounts: { none: {} }, keys: { none: {} } },
    });
    if (!isUnused) {
      ctx.log.warn(
        { email: user.email, new_email: email },
        "kept an old address: the new one is someone else's",
      );
      return user;
    }
    // Whoever deactivated this address meant to keep its holder out.
    if (other.deactivated_at) throw new SsoRefusal("deactivated", `${user.email} is now ${email}`);
    await mergeUnused(ctx, tx, other, user);
  }
  await audit(ctx, tx, "user.change_email", email, { from: user.email });
  return tx.user.update({ where: { id: user.id }, data: { email } });
}
