import { assertAdminMayWrite } from "@/server/access/policy";
import { issueLink } from "@/server/auth/passwords/links";
import { mailLink } from "@/server/auth/passwords/mailed-links";
import { assertPasswordsOn, hashNewPassword, storePassword } from "@/server/auth/passwords/store";
import type { Context } from "@/server/services/context";
import { insertUser, type NewPerson } from "./insert";

/** Without a password, `url` is a one-time link to set one, and they are mailed another. */
export async function addPerson(
  ctx: Context,
  { password, ...person }: NewPerson & { password?: string },
): Promise<{ id: string; email: string; url?: string; mailed?: boolean }> {
  assertAdminMayWrite(ctx.actor);
  if (password !== undefined) assertPasswordsOn(ctx);
  const hash = password === undefined ? undefined : await hashNewPassword(password);

  return ctx.db.write(async (tx) => {
    const { id, email } = await insertUser(ctx, tx, person);
    if (!hash)
      return {
        id,
        email,
        url: await issueLink(ctx, tx, id),
        mailed: await mailLink(ctx, tx, id, "invitation"),
      };
    await storePassword(tx, id, hash);
    return { id, email };
  });
}
