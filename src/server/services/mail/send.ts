import { MAIL_LISTS, type MailList } from "@/core/mail/lists";
import type { Message } from "@/core/messages/message";
import type { Platform } from "@/server/platform/platform";
import { workOfFitting } from "@/server/services/messages/fitting-work";
import type { Destination } from "@/server/services/webhooks/describe";
import type { Outcome } from "@/server/services/webhooks/post";
import { runTask } from "@/server/services/workload/run";
import { requireMail } from "./mailbox";
import { sendMail } from "./smtp";
import { unsubscribeUrl } from "./unsubscribe";

interface Sending {
  id: string;
  messages: Message[];
  /** What they would unsubscribe from. */
  list?: MailList;
}

/** Sends messages as one mail. */
export async function mailTo(
  platform: Platform,
  mailbox: Destination,
  { id, messages, list }: Sending,
  cutOff?: AbortSignal,
): Promise<Outcome> {
  const { publicUrl } = platform.settings;
  const url = list && unsubscribeUrl(publicUrl, mailbox, list);
  const footer = url && {
    reason: `You chose to get ${MAIL_LISTS[list]} by mail.`,
    links: [
      { label: "Mail settings", url: `${publicUrl}/settings/mail` },
      { label: "Unsubscribe", url },
    ],
  };
  const content = await runTask(platform, workOfFitting(messages), "renderMail", [
    messages,
    { publicUrl, footer: footer || undefined },
  ]);
  return sendMail(
    requireMail(platform),
    { id, to: mailbox.user.email, unsubscribeUrl: url, ...content },
    cutOff,
  );
}
