import { z } from "zod";
import { audit } from "@/server/access/audit";
import { assertAdminMayWrite } from "@/server/access/policy";
import { findLink, issueLink } from "@/server/auth/passwords/links";
import { mailLink } from "@/server/auth/passwords/mailed-links";
import { hasJoined } from "@/server/auth/passwords/store";
import type { Context } from "@/server/services/context";
import { findUser } from "@/server/services/people/find";
import { endAccess } from "./end";
import { accessSchema, listAccess } from "./list";

interface Reset {
  email: string;
  /** Someone else may have got in, so their access ends now and not when the link is used. */
  compromised?: boolean;
  /** Where passwords are off, the link signs them in without the provider. For the command line only. */
  signs_in?: boolean;
}

export function issueResetLink(
  ctx: Context,
  { email, compromised, signs_in }: Reset,
): Promise<{ url: string; mailed: boolean }> {
  assertAdminMayWrite(ctx.actor);
  return ctx.db.write(async (tx) => {
    const user = await findUser(tx, email);
    if (compromised) await endAccess(ctx, tx, user);
    await audit(ctx, tx, "user.reset_link", user.email);
    const url = await issueLink(ctx, tx, user.id, signs_in);
    // Only a new invitation is mailed. Someone who needs an admin's reset may have lost their mailbox too.
    const isInvitation = !compromised && !(await hasJoined(tx, user.id));
    return { url, mailed: isInvitation && (await mailLink(ctx, tx, user.id, "invitation")) };
  });
}

export const linkSchema = z.object({
  email: z.string().nullable().describe("Null for the link that creates the first admin."),
  name: z.string().nullable(),
  access: accessSchema.shape.access
    .nullable()
    .describe("What reads in the holder's name. Null unless this is a reset."),
  signs_in: z.boolean(),
});

export async function describeLink(ctx: Context, token: string): Promise<z.infer<typeof linkSchema>> {
  const { user, signs_in } = await findLink(ctx, token);
  const isReset = user && (await hasJoined(ctx.db, user.id));
  return {
    email: user?.email ?? null,
    name: user?.name ?? null,
    access: isReset ? (await listAccess(ctx, user.id)).access : null,
    signs_in,
  };
}
