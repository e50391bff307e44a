"use client";

import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { Dialog } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { FormActions } from "@/ui/form-actions";
import { TextField } from "@/ui/text-field";
import { Checkbox } from "@/ui/toggles";
import { OneTimeLink } from "./one-time-link";

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { people } = trpc.useUtils();
  const provider = trpc.people.singleSignOn.useQuery().data?.name;
  const isMailed = trpc.mail.available.useQuery().data;
  const invite = trpc.people.invite.useMutation({ onSuccess: () => people.invalidate() });
  if (invite.data?.url)
    return (
      <OneTimeLink
        email={invite.data.email}
        url={invite.data.url}
        mailed={invite.data.mailed}
        onDone={onClose}
      />
    );

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Invite a person"
      description={`${isMailed ? "They get an invitation by mail." : "You get a link to send them."}${provider ? ` If ${provider} has verified their address, they can also just sign in.` : ""}`}
    >
      <Form
        className="space-y-4"
        onSubmit={(field) =>
          invite.mutate({ email: field("email"), role: field("admin") ? "admin" : "member" })
        }
      >
        <TextField
          label="Email"
          name="email"
          type="email"
          required
          autoComplete="off"
          placeholder="colleague@example.com"
        />
        <Checkbox
          label="Make them an admin"
          name="admin"
          hint="Admins read every agent, and manage people."
        />
        <FormActions sending={invite}>{isMailed ? "Send invitation" : "Make link"}</FormActions>
      </Form>
    </Dialog>
  );
}
