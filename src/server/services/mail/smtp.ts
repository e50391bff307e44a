import { SECOND } from "@/core/time";
import { clip } from "@/core/values/text";
import type { MailSettings } from "@/server/platform/mail-settings";
import type { Outcome } from "@/server/services/webhooks/post";

export const SMTP_TIMEOUT = 30 * SECOND;

/** How a result begins when the server objected to what a message holds, and may well take another. */
export const MESSAGE_REFUSED = "The mail server refused the message";

export interface Mail {
  /** The same on every attempt, so that a mailbox can drop a repeat. */
  id: string;
  to: string;
  subject: string;
  text: string;
  html: string;
  unsubscribeUrl?: string;
}

const CAUSES = new Map([
  ["EAUTH", "The mail server refused the user name or password"],
  ["EENVELOPE", "The mail server refused the sender or the recipient"],
  ["EMESSAGE", MESSAGE_REFUSED],
  ["EDNS", "The mail server's name was not found"],
  ["ETLS", "The connection to the mail server could not be encrypted"],
  ["ETIMEDOUT", "The mail server did not answer in time"],
  ["EABORT", "The mail server did not answer in time"],
]);

function causeOf(error: unknown): string {
  const { code = "", message, response } = error as NodeJS.ErrnoException & { response?: string };
  if (message.includes("wrong version number"))
    return "The mail server does not expect TLS from the start. Use smtp:// in place of smtps://.";
  if (message.includes("ECONNREFUSED"))
    return "The mail server is down, or DEBRIEF_SMTP_URL has the wrong host or port.";
  const cause = CAUSES.get(code) ?? "The mail server could not be reached";
  if (code === "EABORT") return `${cause}.`;
  // A spam filter may quote a link from the message, with its token.
  const detail = (response ?? message).replace(/[\da-f]{32,}/g, "…").replace(/[\s\p{Cc}]+/gu, " ");
  return `${cause}: ${clip(detail, 200)}`;
}

/** A password crosses a network only encrypted, unless the URL says otherwise. */
export function needsTls(smtpUrl: string): boolean {
  const { username, hostname, searchParams } = new URL(smtpUrl);
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  return username !== "" && !isLoopback && !searchParams.has("requireTLS") && !searchParams.has("ignoreTLS");
}

/** Hands one message to the mail server. It never throws. */
export async function sendMail(
  { smtpUrl, from }: MailSettings,
  { id, to, unsubscribeUrl, ...content }: Mail,
  cutOff?: AbortSignal,
): Promise<Outcome> {
  const timeout = AbortSignal.timeout(SMTP_TIMEOUT);
  try {
    // Loaded on first use: a server without mail never needs it.
    const { createTransport } = await import("nodemailer");
    await createTransport({ url: smtpUrl, ...(needsTls(smtpUrl) && { requireTLS: true }) }).sendMail({
      ...content,
      // Quoted-printable triples text that is not ASCII, which would take a long report past Gmail's limit.
      textEncoding:
        Buffer.byteLength(content.html) > 1.05 * content.html.length ? "base64" : "quoted-printable",
      from,
      to: { name: "", address: to },
      messageId: `<${id}@${from.address.split("@")[1]}>`,
      headers: {
        // These two keep out-of-office replies away.
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "All",
        ...(unsubscribeUrl && {
          // Not folded: some mail programs then miss it.
          "List-Unsubscribe": { prepared: true, value: `<${unsubscribeUrl}>` },
          "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }),
      },
      signal: cutOff ? AbortSignal.any([timeout, cutOff]) : timeout,
    });
    return { delivered: true, result: "The mail server took it.", status: 250, retryAfter: null };
  } catch (error) {
    const { responseCode = null } = error as { responseCode?: number };
    return { delivered: false, result: causeOf(error), status: responseCode, retryAfter: null };
  }
}
