"use client";

import type { ReactNode } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { TextField } from "@/ui/text-field";
import { AuthForm } from "./auth-form";
import { NewPasswordField } from "./new-password-field";
import { signIn } from "./session";

interface SetupFormProps {
  token: string;
  holder: Outputs["people"]["inspectLink"];
}

export function SetupForm({ token, holder }: SetupFormProps): ReactNode {
  const redeem = trpc.people.redeemLink.useMutation();

  async function submit(field: (name: string) => string): Promise<void> {
    const password = field("password");
    // The link works once, so a second try after a failed sign-in must not use it again.
    const { email } =
      redeem.data ??
      (await redeem.mutateAsync({
        token,
        password,
        email: field("email"),
        name: field("name") || undefined,
      }));
    await signIn({ email, password }, "/");
  }

  return (
    <AuthForm submitLabel={holder.email ? "Set password" : "Create account"} onSubmit={submit}>
      <TextField
        label="Name"
        name="name"
        autoComplete="name"
        maxLength={100}
        defaultValue={holder.name ?? ""}
        autoFocus={!holder.email}
      />
      <TextField
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        required
        defaultValue={holder.email ?? ""}
        readOnly={Boolean(holder.email)}
      />
      <NewPasswordField label="Password" name="password" autoFocus={Boolean(holder.email)} />
    </AuthForm>
  );
}
