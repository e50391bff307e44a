import { z } from "zod";
import { ACCESS_KINDS, type AccessKind } from "@/core/sign-in";
import { asPerson, assertAdminMayRead, stillManages } from "@/server/access/policy";
import { nameOfClient } from "@/server/auth/oauth/clients";
import { LINK_LIFE } from "@/server/auth/passwords/links";
import { SSO } from "@/server/auth/sso/accounts";
import type { Context } from "@/server/services/context";
import { hearsOfAnything, isMailbox } from "@/server/services/mail/mailbox";
import { findAnyUser } from "@/server/services/people/find";
import { unexpired } from "@/server/services/public-links/list";
import { shownUrl } from "@/server/services/webhooks/describe";

export const accessSchema = z.object({
  access: z
    .array(
      z
        .object({
          kind: z.enum(Object.keys(ACCESS_KINDS) as AccessKind[]),
          name: z.string().describe("What tells it from others of its kind. It may be empty."),
          created_at: z.string(),
        })
        .meta({ id: "Access" }),
    )
    .describe("Newest first."),
});
export type AccessList = z.infer<typeof accessSchema>;

function entry(
  kind: AccessKind,
  at: Date,
  ...names: (string | null | undefined)[]
): AccessList["access"][number] {
  return { kind, name: names.filter(Boolean).join(" · "), created_at: at.toISOString() };
}

/** All that reads in a person's name. `endAccess` must end each kind that is listed here. */
export async function listAccess({ db, clock }: Context, userId: string): Promise<AccessList> {
  const user = await db.user.findUniqueOrThrow({
    where: { id: userId },
    include: {
      sessions: { where: { expiresAt: { gt: new Date() } } },
      accounts: { where: { ...SSO, suspended: false } },
      public_links: { where: unexpired(clock.now()), include: { report: { select: { agent_name: true } } } },
      keys: { where: { files_only: false }, include: { agent: true } },
      connections: { where: { files_only: false }, include: { client: true } },
      webhooks: { include: { digests: true } },
    },
  });
  const links = await db.link.findMany({
    where: { issued_by: userId, user_id: { not: userId }, expires_at: { gt: clock.now() } },
    include: { user: true },
    // An invitation that is also mailed has two links.
    distinct: "user_id",
  });

  const access = [
    ...user.sessions.map(({ createdAt }) => entry("browser", createdAt)),
    ...user.accounts.map(({ createdAt }) => entry("single_sign_on", createdAt)),
    ...user.keys
      .filter(({ agent }) => !agent || stillManages(user, agent))
      .map(({ agent, created_at, label, prefix }) =>
        entry(agent ? "agent_key" : "personal_key", created_at, agent?.name, label, `${prefix}…`),
      ),
    ...user.connections.map((app) =>
      entry("connector", app.created_at, app.agent_name ?? "reads as them", nameOfClient(app.client)),
    ),
    ...user.webhooks.flatMap((webhook) => {
      const to = isMailbox(webhook) ? user.email : shownUrl(webhook);
      const digests = webhook.digests.map(({ created_at }) => entry("digest", created_at, to));
      if (!isMailbox(webhook)) return [entry("webhook", webhook.created_at, to), ...digests];
      return hearsOfAnything(webhook) ? [entry("mail", webhook.created_at, to), ...digests] : digests;
    }),
    ...user.public_links.map(({ report, created_at, label }) =>
      entry(report ? "report_link" : "wall_link", created_at, report?.agent_name, label),
    ),
    ...links.map((link) => entry("link", new Date(+link.expires_at - LINK_LIFE), link.user?.email)),
  ];
  return { access: access.sort((a, b) => b.created_at.localeCompare(a.created_at)) };
}

export function listOwnAccess(ctx: Context): Promise<AccessList> {
  return listAccess(ctx, asPerson(ctx.actor).userId);
}

export async function listAccessOf(ctx: Context, email: string): Promise<AccessList> {
  assertAdminMayRead(ctx.actor);
  return listAccess(ctx, (await findAnyUser(ctx.db, email)).id);
}
