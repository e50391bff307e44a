import { Refusal } from "@/core/refusal";
import { DAY } from "@/core/time";
import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import type { Link, User } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { randomToken, sha256 } from "@/server/platform/random";
import type { Context } from "@/server/services/context";

export const LINK_LIFE = 3 * DAY;

export const linkUrl = ({ settings }: Platform, token: string): string =>
  `${settings.publicUrl}/setup?token=${token}`;

/** A one-time link into a person's account, which replaces any earlier one. With no person, it creates the first admin. */
export async function issueLink(
  ctx: Context,
  tx: Transaction,
  userId: string | null,
  signs_in = false,
): Promise<string> {
  const token = randomToken();
  if (userId) await tx.link.deleteMany({ where: { user_id: userId } });
  await tx.link.create({
    data: {
      token_hash: sha256(token),
      user_id: userId,
      issued_by: ctx.actor.kind === "person" ? ctx.actor.userId : null,
      signs_in,
      expires_at: new Date(+ctx.clock.now() + LINK_LIFE),
    },
  });
  return linkUrl(ctx, token);
}

/** Undefined once anyone has an account. */
export async function issueSetupLink(ctx: Context): Promise<string | undefined> {
  if (await ctx.db.user.findFirst()) return undefined;
  return ctx.db.write((tx) => issueLink(ctx, tx, null));
}

/** A link that works. Its `user` is null if it creates the first admin. */
export async function findLink(
  { db, clock }: Platform,
  token: string,
): Promise<Link & { user: User | null }> {
  const link = await db.link.findUnique({
    where: { token_hash: sha256(token), expires_at: { gt: clock.now() } },
    include: { user: true },
  });
  const works = link && (link.user ? !link.user.deactivated_at : !(await db.user.findFirst()));
  if (!works)
    throw new Refusal("NOT_FOUND", "This link has expired or was already used. Ask an admin for a new one.");
  return link;
}

/** An admin has seen the links that they made, and each would let them in as someone else. */
export async function cancelLinksMadeBy(
  ctx: Context,
  tx: Transaction,
  userId: string,
  reason: string,
): Promise<void> {
  const where = { issued_by: userId, expires_at: { gt: ctx.clock.now() } };
  for (const { email } of await tx.user.findMany({ where: { links: { some: where } } }))
    await audit(ctx, tx, "user.cancel_link", email, { reason });
  await tx.link.deleteMany({ where: { issued_by: userId } });
}
