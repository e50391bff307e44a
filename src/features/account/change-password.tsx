"use client";

import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { useMe } from "@/features/shell/me";
import { NewPasswordField } from "@/features/sign-in/new-password-field";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { FormActions } from "@/ui/form-actions";
import { Section } from "@/ui/headings";
import { PendingState } from "@/ui/states";
import { TextField } from "@/ui/text-field";
import { toast } from "@/ui/toast";
import { isCompromised, TakeoverQuestion } from "./takeover-question";

export function ChangePassword(): ReactNode {
  const { has_password } = useMe();
  const [isOpen, setOpen] = useState(false);
  const description = has_password
    ? "Changing it signs you out of every other browser."
    : "You use single sign-on, and have no password here. If someone else may have got in, ask an admin for a reset link.";

  return (
    <Section title="Password" description={description}>
      {has_password && (
        <Dialog
          title="Change your password"
          trigger={<Button>Change password</Button>}
          open={isOpen}
          onOpenChange={setOpen}
        >
          <PasswordForm onChanged={() => setOpen(false)} />
        </Dialog>
      )}
    </Section>
  );
}

function PasswordForm({ onChanged }: { onChanged: () => void }): ReactNode {
  const { email } = useMe();
  const utils = trpc.useUtils();
  const query = trpc.account.access.useQuery(undefined, { gcTime: 0 });
  const change = trpc.account.changePassword.useMutation({
    onSuccess() {
      onChanged();
      void utils.account.keys.invalidate();
      toast("Password changed.");
    },
  });

  return (
    <Form
      className="space-y-4"
      onSubmit={(field) =>
        change.mutate({
          current_password: field("current"),
          new_password: field("new"),
          compromised: isCompromised(field),
        })
      }
    >
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <TextField
        label="Current password"
        name="current"
        type="password"
        autoComplete="current-password"
        required
      />
      <NewPasswordField label="New password" name="new" />
      {query.data ? (
        <TakeoverQuestion
          access={query.data.access}
          whose="your"
          ifNot="Only your other browsers are signed out."
        />
      ) : (
        <PendingState query={query} />
      )}
      <FormActions sending={change} disabled={!query.data}>
        Change password
      </FormActions>
    </Form>
  );
}
