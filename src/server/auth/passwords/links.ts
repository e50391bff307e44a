import { Refusal } from "@/core/refusal";
import { DAY } from "@/core/time";
import { audit } from "@/server/access/audit";
import { assertAdminMayWrite } from "@/server/access/policy";
import type { Transaction } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import { randomToken, sha256 } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { findUser } from "@/server/services/people/find";

const LINK_LIFE = 3 * DAY;

/** A link that sets a person's password, in place of any earlier one; or, for no one, that creates the first admin. */
export async function issueLink(ctx: Context, tx: Transaction, userId: string | null): Promise<string> {
  const token = randomToken();
  if (userId) await tx.link.deleteMany({ where: { user_id: userId } });
  await tx.link.create({
    data: {
      token_hash: sha256(token),
      user_id: userId,
      issued_by: ctx.actor.kind === "person" ? ctx.actor.userId : null,
      expires_at: new Date(+ctx.clock.now() + LINK_LIFE),
    },
  });
  return `${ctx.settings.publicUrl}/setup?token=${token}`;
}

/** Undefined once anyone has an account. */
export async function issueSetupLink(ctx: Context): Promise<string | undefined> {
  if (await ctx.db.user.findFirst()) return undefined;
  return ctx.db.write((tx) => issueLink(ctx, tx, null));
}

export function issueResetLink(ctx: Context, email: string): Promise<{ url: string }> {
  assertAdminMayWrite(ctx.actor);
  return ctx.db.write(async (tx) => {
    const user = await findUser(tx, email);
    await audit(ctx, tx, "user.reset_link", user.email);
    return { url: await issueLink(ctx, tx, user.id) };
  });
}

/** Whose link this is; null for the first admin's. */
export async function holderOfLink(ctx: Context, token: string): Promise<User | null> {
  const link = await ctx.db.link.findUnique({
    where: { token_hash: sha256(token), expires_at: { gt: ctx.clock.now() } },
    include: { user: true },
  });
  const works = link && (link.user ? !link.user.deactivated_at : !(await ctx.db.user.findFirst()));
  if (!works)
    throw new Refusal("NOT_FOUND", "This link has expired or was already used. Ask an admin for a new one.");
  return link.user;
}
