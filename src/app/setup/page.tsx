import type { Metadata } from "next";
import Link from "next/link";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { AuthPage } from "@/features/sign-in/auth-page";
import { SetupForm } from "@/features/sign-in/setup-form";
import { Button } from "@/ui/button";

export const metadata: Metadata = { title: "Set up your account" };

export default async function SetupPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const token = String((await props.searchParams).token);
  const holder = await prefetch((api) => api.people.inspectLink({ token }));

  if (!holder) {
    return (
      <AuthPage
        title="This link no longer works"
        description="It has expired or was already used. Ask an admin for a new one. A server with no account yet prints a new link each time it starts."
      >
        <Button asChild size="lg" className="w-full">
          <Link href="/login">Go to sign-in</Link>
        </Button>
      </AuthPage>
    );
  }
  return (
    <AuthPage
      title={holder.email ? "Choose a password" : "Welcome to Debrief"}
      description={
        holder.email
          ? "You will sign in with it from now on."
          : "Create the first account. It will be an admin."
      }
    >
      <SetupForm token={token} holder={holder} />
    </AuthPage>
  );
}
