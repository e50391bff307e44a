import { hashPassword } from "better-auth/crypto";
import { PASSWORD_LENGTH } from "@/core/people";
import { badRequest } from "@/core/refusal";
import type { Transaction } from "@/server/platform/database";
import { randomId } from "@/server/platform/random";

/** Slow on purpose, so call it before a transaction and not inside one. */
export function hashNewPassword(password: string): Promise<string> {
  const { min, max } = PASSWORD_LENGTH;
  if (password.length < min || password.length > max)
    throw badRequest(`password must be ${min} to ${max} characters long.`);
  return hashPassword(password);
}

/** Stores the hash where better-auth looks for it. */
export async function storePassword(tx: Transaction, userId: string, password: string): Promise<void> {
  const account = { providerId: "credential", accountId: userId };
  await tx.account.upsert({
    where: { providerId_accountId: account },
    create: { ...account, id: randomId(), userId, password },
    update: { password },
  });
}
