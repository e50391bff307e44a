import { Refusal } from "@/core/refusal";
import type { Role } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import { assertAdminMayWrite } from "@/server/access/policy";
import { endConnections } from "@/server/auth/oauth/connections/revoke";
import { cancelLinksMadeBy } from "@/server/auth/passwords/links";
import type { Transaction } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { endPublicLinks } from "@/server/services/public-links/end";
import { findUser } from "./find";

/** Refuses to take away the last admin, and cancels the one-time links that they made. */
export async function endAdminRights(ctx: Context, tx: Transaction, user: User): Promise<void> {
  if (user.role !== "admin") return;
  // An admin who has not taken up their invitation may never do so.
  const successor = await tx.user.findFirst({
    where: { id: { not: user.id }, role: "admin", deactivated_at: null, accounts: { some: {} } },
  });
  if (!successor)
    throw new Refusal(
      "CONFLICT",
      `${user.email} is the last admin. First make someone who has signed in an admin.`,
    );
  await cancelLinksMadeBy(ctx, tx, user.id, "Its maker is no longer an admin.");
}

export async function setRole(ctx: Context, { email, role }: { email: string; role: Role }): Promise<Done> {
  assertAdminMayWrite(ctx.actor);
  await ctx.db.write(async (tx) => {
    const user = await findUser(tx, email);
    if (user.role === role) return;
    await endAdminRights(ctx, tx, user);
    await tx.user.update({ where: { id: user.id }, data: { role } });
    await audit(ctx, tx, "user.change_role", user.email, { role });
    const asOthersAgents = { user_id: user.id, agent: { owner_id: { not: user.id } } };
    await endConnections(ctx, tx, asOthersAgents, "Its person is no longer an admin.");
    const toOthersReports = { user_id: user.id, report: { agent: asOthersAgents.agent } };
    await endPublicLinks(ctx, tx, toOthersReports, "Its maker is no longer an admin.");
  });
  return DONE;
}
