import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";

const NOT_ADMITTED =
  "That account is not invited here, or its address is not verified. Ask an admin to invite you.";

// The address carries a code and never a sentence, so that no link can put words on this page.
const FAILURES = new Map([
  ["signup_disabled", NOT_ADMITTED],
  ["account_not_linked", NOT_ADMITTED],
  ["email_not_found", "The provider did not give your email address. Its client needs the email scope."],
  ["deactivated", "This account was deactivated. Ask an admin to reactivate it."],
  ["access_denied", "The provider did not let you in."],
  ["provider_unreachable", "The server cannot reach the provider. Try again, or use a password."],
  ["invalid_code", "The provider refused this server. An admin should check its client id and secret."],
]);

interface SingleSignOnProps {
  provider: string;
  next: string;
  /** Why the last try failed. */
  error: unknown;
}

export function SingleSignOn({ provider, next, error }: SingleSignOnProps): ReactNode {
  return (
    <div className="mb-5 space-y-4">
      {typeof error === "string" && (
        <Notice tone="danger">{FAILURES.get(error) ?? "Single sign-on did not finish. Try again."}</Notice>
      )}
      <Button asChild size="lg" className="w-full">
        <a href={`/api/auth/sso?${new URLSearchParams({ next })}`}>Continue with {provider}</a>
      </Button>
      <p className="flex items-center gap-3 text-xs text-faint before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
        or
      </p>
    </div>
  );
}
