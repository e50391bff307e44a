import { operator } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import { insertUser } from "@/server/services/people/insert";
import type { Transaction } from "@/server/platform/db/database";
import type { Context } from "@/server/services/context";
import { holderOfLink } from "./links";
import { hashNewPassword, replacePassword } from "./store";

interface Redemption {
  token: string;
  password: string;
  /** Only for the first admin. */
  email?: string;
  name?: string;
}

/**
 * Whoever took an account over may have made personal keys or, as an admin, links into other accounts.
 * Resolves to how many keys went.
 */
async function revokeAfterReset(tx: Transaction, userId: string): Promise<number> {
  // Someone who is only now taking up their invitation has never been signed in.
  if (!(await tx.account.findFirst({ where: { userId } }))) return 0;
  await tx.link.deleteMany({ where: { issued_by: userId } });
  return (await tx.key.deleteMany({ where: { user_id: userId, agent_name: null } })).count;
}

/** Uses up a one-time link. After a reset, only the new password acts as this person. */
export async function redeemLink(
  caller: Context,
  { token, password, email = "", name }: Redemption,
): Promise<{ email: string }> {
  // Checked before the slow hash too, so that a guess costs the server nothing.
  await holderOfLink(caller, token);
  const hash = await hashNewPassword(password);
  const ctx = { ...caller, actor: operator("one-time link") };

  return ctx.db.write(async (tx) => {
    const holder = await holderOfLink(ctx, token);
    const user = holder ?? (await insertUser(ctx, tx, { email, name, role: "admin" }));

    const keys_revoked = await revokeAfterReset(tx, user.id);
    await replacePassword(tx, user, hash);
    if (name?.trim()) await tx.user.update({ where: { id: user.id }, data: { name: name.trim() } });
    await tx.link.deleteMany({ where: { user_id: null } });
    await audit(ctx, tx, "user.set_password", user.email, { keys_revoked });
    return { email: user.email };
  });
}
