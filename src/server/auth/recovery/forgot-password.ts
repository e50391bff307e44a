import { setTimeout as sleep } from "node:timers/promises";
import { operator } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import { mailLink } from "@/server/auth/passwords/mailed-links";
import { assertPasswordsOn, PASSWORD } from "@/server/auth/passwords/store";
import { chargeAttempt } from "@/server/auth/throttle";
import { sha256 } from "@/server/platform/random";
import { requireMail } from "@/server/services/mail/mailbox";
import type { Runtime } from "@/server/services/runtime";

/** Requests allowed in one window. They count alike whether or not the account exists. */
export const RESET_REQUESTS = { forOneAccount: 3, fromOneAddress: 20 } as const;

/** Every answer takes at least this many milliseconds, so that its speed does not tell who has an account. */
const LEAST_TIME = 300;

/**
 * Mails a reset link, if the address is an active person's and they have a password. Someone who only uses single
 * sign-on gets none, and nor does someone whose password was ended after a takeover: that takes an admin.
 */
export async function requestReset(runtime: Runtime, email: string, address: string): Promise<void> {
  assertPasswordsOn(runtime);
  requireMail(runtime, "An admin can make you a reset link.");
  await chargeAttempt(runtime, "requests for a reset", [
    { key: `reset from ${address}`, limit: RESET_REQUESTS.fromOneAddress },
    { key: `reset ${sha256(email)}`, limit: RESET_REQUESTS.forOneAccount },
  ]);

  const ctx = { ...runtime, actor: operator("sign-in page") };
  const queueing = ctx.db.write(async (tx) => {
    const user = await tx.user.findFirst({
      where: { email, deactivated_at: null, accounts: { some: { ...PASSWORD, password: { not: null } } } },
    });
    if (!user) return;
    await mailLink(ctx, tx, user.id, "reset");
    await audit(ctx, tx, "user.request_reset", email, { address });
  });
  await Promise.all([queueing, sleep(LEAST_TIME)]);
}
