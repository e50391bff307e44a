import { MAIL_LISTS, type MailList } from "@/core/mail/lists";
import { Refusal } from "@/core/refusal";
import { operator } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import type { Webhook } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { notifyWebhookChanged } from "@/server/services/webhooks/notify";
import { MAILBOX } from "./mailbox";

/** The token is in the query, which neither the server's log nor the proxy's keeps. */
export function unsubscribeUrl(publicUrl: string, mailbox: Webhook, list: MailList): string {
  return `${publicUrl}/api/auth/unsubscribe?${new URLSearchParams({ list, token: mailbox.secret })}`;
}

/** Stops one kind of mail. What is already queued is dropped when its turn comes. */
export async function unsubscribe(platform: Platform, token: string, list: MailList): Promise<void> {
  const where = { ...MAILBOX, secret: token };
  // Asked outside a transaction, so that wrong tokens delay no writer.
  const mailbox =
    /^\w+$/.test(token) && (await platform.db.webhook.findFirst({ where, include: { user: true } }));
  if (!mailbox)
    throw new Refusal("NOT_FOUND", "This link no longer works. Sign in, and change your mail in Settings.");

  await platform.db.write(async (tx) => {
    const column = list === "alerts" ? "attention_kinds" : "report_types";
    const { count } = await (list === "digest"
      ? tx.digest.deleteMany({ where: { webhook_id: mailbox.id } })
      : tx.webhook.updateMany({
          where: { id: mailbox.id, [column]: { not: "[]" } },
          data: { [column]: "[]" },
        }));
    if (count === 0) return;
    notifyWebhookChanged(platform, tx, mailbox);
    const ctx = { ...platform, actor: operator("unsubscribe link") };
    await audit(ctx, tx, "user.unsubscribe", mailbox.user.email, { from: MAIL_LISTS[list] });
  });
}
