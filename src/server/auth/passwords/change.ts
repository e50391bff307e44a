import { verifyPassword } from "better-auth/crypto";
import { badRequest, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { asPerson, assertMayChange } from "@/server/access/policy";
import { endAccess } from "@/server/auth/recovery/end";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { chargeGuess } from "./guess-limit";
import { assertPasswordsOn, findPasswordHash, hashNewPassword, replacePassword } from "./store";

interface PasswordChange {
  current_password: string;
  new_password: string;
  /** Someone else may have got in. */
  compromised: boolean;
}

/** Every other browser is signed out. */
export async function changePassword(
  ctx: Context,
  { current_password, new_password, compromised }: PasswordChange,
): Promise<Done> {
  const { userId: id, email, sessionId } = asPerson(ctx.actor);
  assertMayChange(ctx.actor);
  assertPasswordsOn(ctx);
  const current = await findPasswordHash(ctx.db, id);
  if (!current)
    throw new Refusal("CONFLICT", "You have no password. To set one, ask an admin for a reset link.");

  const refund = await chargeGuess(ctx, email, "signed in");
  if (!(await verifyPassword({ hash: current, password: current_password })))
    throw badRequest(
      "The current password is wrong. If you have forgotten it, ask an admin for a reset link.",
    );
  await refund();

  const hash = await hashNewPassword(new_password);
  await ctx.db.write(async (tx) => {
    if (compromised) await endAccess(ctx, tx, { id, email });
    await replacePassword(tx, { id, email }, hash, sessionId);
    await audit(ctx, tx, "user.change_password", email);
  });
  return DONE;
}
