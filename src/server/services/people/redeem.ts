import { operator } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import { insertUser } from "@/server/access/insert-user";
import type { Context } from "@/server/services/context";
import { holderOfLink } from "./link";
import { hashNewPassword, replacePassword } from "./password";

interface Redemption {
  token: string;
  password: string;
  /** Only for the first admin. */
  email?: string;
  name?: string;
}

/** Uses up a one-time link. Whoever was signed in with the old password is signed out. */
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

    await replacePassword(tx, user, hash);
    if (name?.trim()) await tx.user.update({ where: { id: user.id }, data: { name: name.trim() } });
    await tx.link.deleteMany({ where: { user_id: null } });
    await audit(ctx, tx, "user.set_password", user.email);
    return { email: user.email };
  });
}
