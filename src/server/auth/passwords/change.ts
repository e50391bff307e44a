import { verifyPassword } from "better-auth/crypto";
import { badRequest, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { chargeGuess } from "./guess-limit";
import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findPasswordHash, hashNewPassword, replacePassword } from "./store";

/** Every other browser is signed out. */
export async function changePassword(
  ctx: Context,
  { current_password, new_password }: { current_password: string; new_password: string },
): Promise<Done> {
  const { userId: id, email, sessionId } = asPerson(ctx.actor);
  assertMayChange(ctx.actor);
  const current = await findPasswordHash(ctx.db, id);
  if (!current)
    throw new Refusal("CONFLICT", "You have no password. To set one, ask an admin for a reset link.");

  const refund = await chargeGuess(ctx, email, { holder: "session" });
  if (!(await verifyPassword({ hash: current, password: current_password })))
    throw badRequest(
      "The current password is wrong. If you have forgotten it, ask an admin for a reset link.",
    );
  await refund();

  const hash = await hashNewPassword(new_password);
  await ctx.db.write(async (tx) => {
    await replacePassword(tx, { id, email }, hash, sessionId);
    await audit(ctx, tx, "user.change_password", email);
  });
  return DONE;
}
