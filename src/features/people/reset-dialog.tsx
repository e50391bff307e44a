"use client";

import type { ReactNode } from "react";
import { isCompromised, TakeoverQuestion } from "@/features/account/takeover-question";
import { trpc } from "@/features/api/trpc";
import { Dialog } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { FormActions } from "@/ui/form-actions";
import { PendingState } from "@/ui/states";
import { OneTimeLink } from "./one-time-link";

export function ResetDialog({ email, onClose }: { email: string; onClose: () => void }): ReactNode {
  const { people } = trpc.useUtils();
  const query = trpc.people.access.useQuery({ email }, { gcTime: 0 });
  const reset = trpc.people.resetLink.useMutation({ onSuccess: () => people.list.invalidate() });
  if (reset.data) return <OneTimeLink email={email} url={reset.data.url} onDone={onClose} />;

  return (
    <Dialog open onOpenChange={onClose} title={`Reset the sign-in of ${email}`}>
      {query.data ? (
        <Form
          className="space-y-4"
          onSubmit={(field) => reset.mutate({ email, compromised: isCompromised(field) })}
        >
          <TakeoverQuestion
            access={query.data.access}
            whose="their"
            ifNot="Nothing changes until they use the link."
          />
          <FormActions sending={reset}>Make link</FormActions>
        </Form>
      ) : (
        <PendingState query={query} />
      )}
    </Dialog>
  );
}
