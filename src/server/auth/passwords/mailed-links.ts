import type { Message } from "@/core/messages/message";
import { plainMessage } from "@/core/messages/plain";
import { HOUR } from "@/core/time";
import type { Transaction } from "@/server/platform/db/database";
import type { WebhookDelivery } from "@/server/platform/generated/sqlite/client";
import { randomToken, sha256 } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { ensureMailbox } from "@/server/services/mail/mailbox";
import { queueOne } from "@/server/services/webhooks/queue";
import { LINK_LIFE, linkUrl } from "./links";
import { arePasswordsOn } from "./store";

// A mailed link is stored when its mail is queued, so that all that cancels a link cancels it too. Its token is made
// only as the mail is sent, so the queue, the delivery log and backups never hold one.

const LIVES = { invitation: LINK_LIFE, reset: HOUR };
type LinkMail = keyof typeof LIVES;

export const carriesLink = ({ event }: Pick<WebhookDelivery, "event">): boolean =>
  Object.hasOwn(LIVES, event);

/** Resolves to false if this server sends no mail. Their other links go on working. */
export async function mailLink(
  ctx: Context,
  tx: Transaction,
  user_id: string,
  kind: LinkMail,
): Promise<boolean> {
  if (!ctx.settings.mail) return false;
  const now = ctx.clock.now();
  const mailbox = await ensureMailbox(ctx, tx, user_id);
  // This one takes the place of any that has not gone yet.
  await tx.webhookDelivery.deleteMany({ where: { webhook_id: mailbox.id, event: kind, status: "pending" } });
  await tx.link.create({
    data: {
      token_hash: sha256(randomToken()),
      user_id,
      issued_by: ctx.actor.kind === "person" ? ctx.actor.userId : null,
      expires_at: new Date(+now + LIVES[kind]),
      delivery_id: await queueOne(tx, mailbox.id, kind, now),
    },
  });
  return true;
}

/** Gives the delivery's link a new token. Undefined if the link has been used, cancelled or has expired. */
export async function linkMessage(
  ctx: Context,
  { id, event }: WebhookDelivery,
): Promise<Message | undefined> {
  if (event === "reset" && !arePasswordsOn(ctx)) return undefined;
  const token = randomToken();
  const [link] = await ctx.db.write((tx) =>
    tx.link.updateManyAndReturn({
      where: { delivery_id: id, expires_at: { gt: ctx.clock.now() } },
      data: { token_hash: sha256(token) },
    }),
  );
  if (!link) return undefined;

  const url = linkUrl(ctx, token);
  const { host } = new URL(url);
  if (event === "reset") {
    return plainMessage({
      title: "Reset your Debrief password",
      paragraphs: [`Someone asked to reset your password at ${host}.`],
      button: { label: "Choose a new password", url },
      note: "The link works once, within an hour of the request. If you did not ask for it, do nothing: your password stays as it is.",
    });
  }
  const inviter = link.issued_by ? await ctx.db.user.findUnique({ where: { id: link.issued_by } }) : null;
  return plainMessage({
    title: "You are invited to Debrief",
    paragraphs: [
      `${inviter ? `${inviter.name} (${inviter.email})` : "An admin"} has invited you to Debrief at ${host}.`,
      "It is where your team's AI agents file their reports: what they produced, what changed and what needs you.",
    ],
    button: { label: "Accept the invitation", url },
    note: "The link works once, within three days of the invitation.",
  });
}
