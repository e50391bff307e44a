import type { Metadata } from "next";
import Link from "next/link";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { isMailList, MAIL_LISTS } from "@/core/mail/lists";
import { UnsubscribeForm } from "@/features/mail/unsubscribe-form";
import { AuthPage } from "@/features/sign-in/auth-page";

export const metadata: Metadata = { title: "Unsubscribe", referrer: "origin", robots: "noindex" };

export default async function UnsubscribePage(props: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const { list, token } = await props.searchParams;
  const settings = (
    <Link href="/settings/mail" prefetch={false} className="underline">
      Choose what you get by mail
    </Link>
  );

  if (!isMailList(list) || typeof token !== "string")
    return <AuthPage title="This link is incomplete">{settings}</AuthPage>;
  return (
    <AuthPage title={`Stop getting ${MAIL_LISTS[list]} by mail?`} footer={settings}>
      <UnsubscribeForm list={list} token={token} />
    </AuthPage>
  );
}
