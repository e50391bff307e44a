import type { Metadata } from "next";
import Link from "next/link";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { prefetch, serverApi } from "@/features/api/server";
import type { Outputs } from "@/features/api/trpc";
import { AuthPage } from "@/features/sign-in/auth-page";
import { type Method, SetupForm } from "@/features/sign-in/setup-form";
import { SsoFailure } from "@/features/sign-in/single-sign-on";
import { Button } from "@/ui/button";

export const metadata: Metadata = { title: "Set up your account" };

export default async function SetupPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const query = await props.searchParams;
  const token = String(query.token);
  const link = await prefetch((api) => api.people.inspectLink({ token }));

  if (!link) {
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

  const { name: provider, only } = await (await serverApi()).people.singleSignOn();
  // A link from the command line is the way back in, so it does not lead to the provider first.
  const withoutProvider = only ? (link.signs_in ? "link" : null) : "password";
  const prefersProvider = query.with === "provider" || query.error !== undefined;
  const method = !withoutProvider || (provider && prefersProvider) ? "provider" : withoutProvider;
  const labels: Record<Method, string> = {
    password: link.email ? "Set password" : "Create account",
    provider: `Continue with ${provider}`,
    link: "Sign in with this link",
  };
  const other = method === "provider" ? withoutProvider : provider && "provider";

  return (
    <AuthPage {...headingOf(link, method)}>
      <SsoFailure code={query.error} />
      <SetupForm key={method} token={token} link={link} method={method} submitLabel={labels[method]} />
      {other && (
        <Button asChild variant="ghost" className="mt-2 w-full">
          <Link replace href={`/setup?${new URLSearchParams({ token, with: other })}`}>
            Use {other === "provider" ? provider : other === "link" ? "this link alone" : "a password"}{" "}
            instead
          </Link>
        </Button>
      )}
    </AuthPage>
  );
}

function headingOf(
  { email, access }: Outputs["people"]["inspectLink"],
  method: Method,
): { title: string; description: string } {
  if (!email)
    return { title: "Welcome to Debrief", description: "Create the first account. It will be an admin." };
  if (method === "password")
    return { title: "Choose a password", description: "You will sign in with it from now on." };
  return { title: access ? "Get back in" : "Welcome to Debrief", description: `This link is for ${email}.` };
}
