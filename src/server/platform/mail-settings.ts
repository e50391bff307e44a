import { z } from "zod";
import { badRequest } from "@/core/refusal";

export interface MailSettings {
  smtpUrl: string;
  from: { name: string; address: string };
}

function isSmtpUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  // An unescaped character in the password ends the host early, and leaves the rest as a path or a fragment.
  const { protocol, hostname, pathname, hash } = new URL(text);
  return /^smtps?:$/.test(protocol) && hostname !== "" && pathname.length <= 1 && hash === "";
}

const smtpUrl = z
  .string()
  .refine(
    isSmtpUrl,
    "must be a URL such as smtps://user:password@smtp.example.com. In a password, write / as %2F, ? as %3F and # as %23",
  );

const sender = z
  .string()
  .transform((text) => {
    const [, name = "", address = text] = /^(.*)<(.+)>$/.exec(text) ?? [];
    return { name: name.trim().replace(/^"(.*)"$/, "$1") || "Debrief", address: address.trim() };
  })
  .refine(
    ({ address }) => /^[^\s@<>,"]+@[^\s@<>,"]+$/.test(address),
    "must be an address, such as debrief@example.com or Debrief <debrief@example.com>",
  );

export const MAIL_VARIABLES = { DEBRIEF_SMTP_URL: smtpUrl.optional(), DEBRIEF_MAIL_FROM: sender.optional() };

export function mailOf(env: {
  DEBRIEF_SMTP_URL?: string;
  DEBRIEF_MAIL_FROM?: MailSettings["from"];
}): MailSettings | undefined {
  if (!env.DEBRIEF_SMTP_URL) return undefined;
  if (!env.DEBRIEF_MAIL_FROM)
    throw badRequest("DEBRIEF_MAIL_FROM: must be set, because DEBRIEF_SMTP_URL is.");
  return { smtpUrl: env.DEBRIEF_SMTP_URL, from: env.DEBRIEF_MAIL_FROM };
}
