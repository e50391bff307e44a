import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { serverApi } from "@/features/api/server";
import { AuthPage } from "@/features/sign-in/auth-page";
import { loadMe } from "@/features/sign-in/load-me";
import { returnPath } from "@/features/sign-in/paths";
import { SignInForm } from "@/features/sign-in/sign-in-form";
import { SingleSignOn, SsoFailure } from "@/features/sign-in/single-sign-on";

export const metadata: Metadata = { title: "Sign in" };

export default async function LoginPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const query = await props.searchParams;
  const next = returnPath(query.next);
  if (await loadMe()) redirect(next);
  const { name: provider, only } = await (await serverApi()).people.singleSignOn();

  return (
    <AuthPage
      title="Sign in"
      footer="Cannot get in? An admin can send you a link. On a new server, use the link that it printed at start."
    >
      <SsoFailure code={query.error} />
      {provider && <SingleSignOn provider={provider} next={next} only={only} />}
      {!only && <SignInForm next={next} />}
    </AuthPage>
  );
}
