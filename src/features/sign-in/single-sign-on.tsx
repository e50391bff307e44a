import type { ReactNode } from "react";
import { SSO_FAILURES } from "@/core/sign-in";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";

const FAILURES = new Map<string, string>(Object.entries(SSO_FAILURES));

/** Says why the last try failed, from the code in the page's address. */
export function SsoFailure({ code }: { code: unknown }): ReactNode {
  if (typeof code !== "string") return null;
  return (
    <Notice tone="danger" className="mb-4">
      {FAILURES.get(code) ?? "Single sign-on did not finish. Try again."}
    </Notice>
  );
}

interface SingleSignOnProps {
  provider: string;
  next: string;
  /** Passwords are off. */
  only: boolean;
}

export function SingleSignOn({ provider, next, only }: SingleSignOnProps): ReactNode {
  return (
    <>
      <Button asChild size="lg" variant={only ? "primary" : undefined} className="w-full">
        <a href={`/api/auth/sso?${new URLSearchParams({ next })}`}>Continue with {provider}</a>
      </Button>
      {!only && (
        <p className="mt-4 mb-5 flex items-center gap-3 text-xs text-faint before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
          or
        </p>
      )}
    </>
  );
}
