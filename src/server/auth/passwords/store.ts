import { hashPassword } from "better-auth/crypto";
import { PASSWORD_LENGTH } from "@/core/people";
import { badRequest, Refusal } from "@/core/refusal";
import type { Queries, Transaction } from "@/server/platform/db/database";
import type { Platform } from "@/server/platform/platform";
import { randomId } from "@/server/platform/random";
import { forgetGuesses } from "./guess-limit";

export const arePasswordsOn = ({ settings }: Platform): boolean => !settings.oidc?.only;

export function assertPasswordsOn(platform: Platform): void {
  if (!arePasswordsOn(platform))
    throw new Refusal("FORBIDDEN", "Passwords are turned off here. Use single sign-on.");
}

/** Slow on purpose, so call it before a transaction and not inside one. */
export function hashNewPassword(password: string): Promise<string> {
  const { min, max } = PASSWORD_LENGTH;
  if (password.length < min || password.length > max)
    throw badRequest(`password must be ${min} to ${max} characters long.`);
  return hashPassword(password);
}

/** Selects the accounts that hold passwords. */
export const PASSWORD = { providerId: "credential" } as const;

/** Where better-auth looks for a person's password. */
const accountOf = (userId: string): { providerId: string; accountId: string } => ({
  ...PASSWORD,
  accountId: userId,
});

export async function findPasswordHash(db: Queries, userId: string): Promise<string | undefined> {
  return (
    (await db.account.findUnique({ where: { providerId_accountId: accountOf(userId) } }))?.password ??
    undefined
  );
}

/** With no password given, leaves any that they have. */
export async function storePassword(tx: Transaction, userId: string, password?: string): Promise<void> {
  const account = accountOf(userId);
  await tx.account.upsert({
    where: { providerId_accountId: account },
    create: { ...account, id: randomId(), userId, password },
    update: { password },
  });
}

/** Whether they have taken up their invitation. Everyone who has keeps an account, even one with no password. */
export async function hasJoined(db: Queries, userId: string): Promise<boolean> {
  return (await db.account.findFirst({ where: { userId } })) !== null;
}

export const markJoined = (tx: Transaction, userId: string): Promise<void> => storePassword(tx, userId);

/** Also ends every other way in that whoever knew the old password may have: sessions and one-time links. */
export async function replacePassword(
  tx: Transaction,
  user: { id: string; email: string },
  hash: string,
  keptSessionId?: string,
): Promise<void> {
  await storePassword(tx, user.id, hash);
  await tx.link.deleteMany({ where: { user_id: user.id } });
  await tx.session.deleteMany({ where: { userId: user.id, id: { not: keptSessionId } } });
  await forgetGuesses(tx, user.email);
}
