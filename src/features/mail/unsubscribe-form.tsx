"use client";

import type { ReactNode } from "react";
import { MAIL_LISTS, type MailList } from "@/core/mail/lists";
import { AuthForm } from "@/features/sign-in/auth-form";
import { postAuth } from "@/features/sign-in/session";

export function UnsubscribeForm({ list, token }: { list: MailList; token: string }): ReactNode {
  return (
    <AuthForm
      submitLabel="Unsubscribe"
      onSubmit={() => postAuth(`unsubscribe?${new URLSearchParams({ list, token })}`, {})}
      done={`Done. You will no longer get ${MAIL_LISTS[list]} by mail.`}
    >
      <p className="text-sm text-muted">Any other mail that you chose goes on.</p>
    </AuthForm>
  );
}
