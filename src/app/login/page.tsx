import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { serverApi } from "@/features/api/server";
import { AuthPage } from "@/features/sign-in/auth-page";
import { loadMe } from "@/features/sign-in/load-me";
import { returnPath } from "@/features/sign-in/paths";
import { SignInForm } from "@/features/sign-in/sign-in-form";
import { SingleSignOn, SsoFailure } from "@/features/sign-in/single-sign-on";
import { Button } from "@/ui/button";

export const metadata: Metadata = { title: "Sign in" };

export default async function LoginPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const query = await props.searchParams;
  const next = returnPath(query.next);
  if (await loadMe()) redirect(next);
  const api = await serverApi();
  const { name: provider, only } = await api.people.singleSignOn();

  return (
    <AuthPage
      title="Sign in"
      footer="Cannot get in? An admin can send you a link. On a new server, use the link that it printed at start."
    >
      <SsoFailure code={query.error} />
      {provider && <SingleSignOn provider={provider} next={next} only={only} />}
      {!only && <SignInForm next={next} />}
      {!only && (await api.mail.available()) && (
        <Button asChild variant="ghost" className="mt-2 w-full">
          <Link href="/forgot-password">Forgot your password?</Link>
        </Button>
      )}
    </AuthPage>
  );
}
