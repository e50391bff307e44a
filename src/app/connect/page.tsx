import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { ConsentForm } from "@/features/connections/consent-form";
import { AuthPage } from "@/features/sign-in/auth-page";
import { loadMe } from "@/features/sign-in/load-me";
import { signInPath } from "@/features/sign-in/paths";
import { Notice } from "@/ui/notice";

export const metadata: Metadata = { title: "Connect an app" };

const START_OVER = "Remove its connector, and add it again.";
const CAUSES = new Map([
  ["invalid_redirect", `It asked to return to an address that it did not register. ${START_OVER}`],
  [
    "unreadable_document",
    "This server could not read the description that the app publishes. Try again later. An admin can find the reason in the server's log.",
  ],
  ["too_many_requests", "Too many apps have tried to connect. Try again in a few minutes."],
]);

function Refused({ error }: { error: unknown }): ReactNode {
  return (
    <AuthPage title="This app cannot connect">
      <Notice tone="danger">
        {CAUSES.get(String(error)) ??
          `It is not registered here, or its request was incomplete. ${START_OVER}`}
      </Notice>
    </AuthPage>
  );
}

/** Where an OAuth client sends a person, to ask whether it may read as them or report as an agent. */
export default async function ConnectPage(props: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const { client_id, redirect_uri, error } = await props.searchParams;
  if (typeof client_id !== "string" || typeof redirect_uri !== "string" || !URL.canParse(redirect_uri))
    return <Refused error={error} />;

  const me = await loadMe();
  if (!me) redirect(signInPath((await headers()).get("x-debrief-path") ?? "/"));
  const request = await prefetch((api) => api.connections.request({ client_id }));
  if (!request) return <Refused error={error} />;

  // Under an app's own scheme, the host is whatever the app likes.
  const { protocol, host } = new URL(redirect_uri);
  return (
    <AuthPage
      title={`Connect ${request.client_name}`}
      description={request.publisher && `Published by ${request.publisher}`}
      footer={`Signed in as ${me.email}. You can revoke this under Settings.`}
    >
      <ConsentForm
        request={request}
        isAdmin={me.role === "admin"}
        destination={/^https?:$/.test(protocol) ? host : `${protocol}// on this device`}
      />
    </AuthPage>
  );
}
