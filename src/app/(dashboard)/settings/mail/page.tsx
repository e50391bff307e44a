import type { Metadata } from "next";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { MailSettings } from "@/features/mail/mail-settings";

export const metadata: Metadata = { title: "Digest and mail" };

export default async function MailPage(): Promise<ReactNode> {
  const [mail, digest, webhooks] = await Promise.all([
    prefetch((api) => api.mail.get()),
    prefetch((api) => api.digest.get()),
    prefetch((api) => api.webhooks.list()),
  ]);
  return <MailSettings initial={{ mail, digest, webhooks }} />;
}
