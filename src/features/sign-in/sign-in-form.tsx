"use client";

import type { ReactNode } from "react";
import { TextField } from "@/ui/text-field";
import { AuthForm } from "./auth-form";
import { signIn } from "./session";

export function SignInForm({ next }: { next: string }): ReactNode {
  return (
    <AuthForm
      submitLabel="Sign in"
      onSubmit={(field) => signIn({ email: field("email"), password: field("password") }, next)}
    >
      <TextField label="Email" name="email" type="email" autoComplete="username" required autoFocus />
      <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
    </AuthForm>
  );
}
