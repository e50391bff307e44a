import { badRequest } from "@/core/refusal";
import type { Queries, Transaction } from "@/server/platform/db/database";
import type { Webhook } from "@/server/platform/generated/sqlite/client";
import type { MailSettings } from "@/server/platform/mail-settings";
import type { Platform } from "@/server/platform/platform";
import { randomId, randomToken } from "@/server/platform/random";

// A person's mailbox is one more destination of the webhook queue. It stores no address: mail goes to the one that
// their account has when it is sent. Its secret is the token of its unsubscribe links.

export const MAILBOX = { format: "mail" } as const;

export const isMailbox = ({ format }: Pick<Webhook, "format">): boolean => format === MAILBOX.format;

export function findMailbox(db: Queries, user_id: string): Promise<Webhook | null> {
  return db.webhook.findFirst({ where: { user_id, ...MAILBOX } });
}

/** A new mailbox is subscribed to nothing. */
export async function ensureMailbox({ clock }: Platform, tx: Transaction, user_id: string): Promise<Webhook> {
  return (
    (await findMailbox(tx, user_id)) ??
    tx.webhook.create({
      data: {
        id: randomId(),
        user_id,
        ...MAILBOX,
        url: "mailto:",
        secret: `dbu_${randomToken()}`,
        attention_kinds: "[]",
        report_types: "[]",
        with_content: true,
        created_at: clock.now(),
        busy_until: new Date(0),
      },
    })
  );
}

export const hearsOfAnything = (mailbox: Webhook): boolean =>
  mailbox.attention_kinds !== "[]" || mailbox.report_types !== "[]";

export const MAIL_IS_OFF =
  "This server sends no mail. To turn it on, set DEBRIEF_SMTP_URL and DEBRIEF_MAIL_FROM, and restart it.";

export function requireMail({ settings }: Platform, alternative = ""): MailSettings {
  if (!settings.mail) throw badRequest(`${MAIL_IS_OFF} ${alternative}`.trim());
  return settings.mail;
}
