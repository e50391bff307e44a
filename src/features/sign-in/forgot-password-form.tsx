"use client";

import type { ReactNode } from "react";
import { TextField } from "@/ui/text-field";
import { AuthForm } from "./auth-form";
import { postAuth } from "./session";

export function ForgotPasswordForm(): ReactNode {
  return (
    <AuthForm
      submitLabel="Mail me a link"
      onSubmit={(field) => postAuth("forgot-password", { email: field("email") })}
      done="If that address has a password here, a link is on its way. It works for an hour. If none comes, look in your spam folder, or ask an admin."
    >
      <TextField label="Email" name="email" type="email" autoComplete="username" required autoFocus />
    </AuthForm>
  );
}
