import { chargeAttempt, countAttempts, refundAttempt, type Allowance } from "@/server/auth/throttle";
import type { Transaction } from "@/server/platform/db/database";
import type { Platform } from "@/server/platform/platform";
import { sha256 } from "@/server/platform/random";

/** Wrong passwords allowed in one window. */
export const GUESSES = { fromOneSource: 10, forOneAccount: 50, beforeAddressIsSuspect: 50 } as const;

/** Where a guess comes from: a network address, a known browser's mark, or someone who is already signed in. */
export type Source = { address: string } | { mark: string } | "signed in";

const accountKey = (email: string): string => `password ${sha256(email)}`;

async function allowancesOf(platform: Platform, email: string, source: Source): Promise<Allowance[]> {
  const account = accountKey(email);
  if (source === "signed in") return [{ key: `${account} session`, limit: GUESSES.fromOneSource }];
  if ("mark" in source) {
    // Whoever once knew the password may have collected many marks, so they are limited together too.
    return [
      { key: `${account} browser ${sha256(source.mark)}`, limit: GUESSES.fromOneSource },
      { key: `${account} browsers`, limit: GUESSES.forOneAccount },
    ];
  }

  // An address may be a whole office or a proxy, so it is never shut out: it is left one guess an account.
  const address = `password from ${source.address}`;
  const isSuspect = (await countAttempts(platform, address)) >= GUESSES.beforeAddressIsSuspect;
  return [
    { key: `${account} ${source.address}`, limit: isSuspect ? 1 : GUESSES.fromOneSource },
    { key: account, limit: GUESSES.forOneAccount },
    { key: address, limit: Infinity },
  ];
}

/** Counts a password as wrong, or refuses to let it be tried. Call what it returns if the password proves right. */
export async function chargeGuess(
  platform: Platform,
  email: string,
  source: Source,
): Promise<() => Promise<void>> {
  const allowances = await allowancesOf(platform, email, source);
  await chargeAttempt(platform, "wrong passwords", allowances);
  return () => refundAttempt(platform, allowances);
}

/** Guesses at the old password should not keep its holder from using the new one. */
export async function forgetGuesses(tx: Transaction, email: string): Promise<void> {
  await tx.attempt.deleteMany({ where: { key: { startsWith: accountKey(email) } } });
}
