"use client";

import type { ReactNode } from "react";
import { NAME_LENGTH } from "@/core/people";
import { isCompromised, TakeoverQuestion } from "@/features/account/takeover-question";
import { type Outputs, trpc } from "@/features/api/trpc";
import { TextField } from "@/ui/text-field";
import { AuthForm } from "./auth-form";
import { NewPasswordField } from "./new-password-field";
import { postAuth, signIn } from "./session";

type Link = Outputs["people"]["inspectLink"];

/** How a link's holder gets in: by setting a password, through the provider, or by the link alone. */
export type Method = "password" | "provider" | "link";

interface SetupFormProps {
  token: string;
  link: Link;
  method: Method;
  submitLabel: string;
}

export function SetupForm({ token, link, method, submitLabel }: SetupFormProps): ReactNode {
  const redeem = trpc.people.redeemLink.useMutation();

  async function submit(field: (name: string) => string): Promise<void> {
    const use = { token, compromised: link.access ? isCompromised(field) : undefined };
    if (method === "provider") return location.assign((await postAuth<{ url: string }>("sso", use)).url);
    if (method === "link") return postAuth("sign-in/link", use).then(() => location.replace("/"));

    const password = field("password");
    // The link works once, so a second try after a failed sign-in must not use it again.
    const { email } =
      redeem.data ??
      (await redeem.mutateAsync({
        ...use,
        password,
        email: field("email"),
        name: field("name") || undefined,
      }));
    await signIn({ email, password }, "/");
  }

  return (
    <AuthForm submitLabel={submitLabel} onSubmit={submit}>
      {method === "password" && <PasswordFields link={link} />}
      {link.access && (
        <TakeoverQuestion
          access={link.access}
          whose="your"
          ifNot="Only browsers, personal keys and one-time links are ended."
        />
      )}
    </AuthForm>
  );
}

function PasswordFields({ link: { name, email, access } }: { link: Link }): ReactNode {
  return (
    <>
      {!access && (
        <TextField
          label="Name"
          name="name"
          autoComplete="name"
          maxLength={NAME_LENGTH}
          defaultValue={name ?? ""}
          autoFocus={!email}
        />
      )}
      <TextField
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        required
        defaultValue={email ?? ""}
        readOnly={Boolean(email)}
      />
      <NewPasswordField label="Password" name="password" autoFocus={Boolean(email)} />
    </>
  );
}
