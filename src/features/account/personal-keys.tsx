"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { NAME_LENGTH } from "@/core/people";
import { KeyTable } from "@/features/agents/key-table";
import { type Outputs, trpc } from "@/features/api/trpc";
import { ShownOnce } from "@/features/settings/shown-once";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Dialog } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { FormActions } from "@/ui/form-actions";
import { Section } from "@/ui/headings";
import { EmptyState, PendingState } from "@/ui/states";
import { TextField } from "@/ui/text-field";
import { Checkbox } from "@/ui/toggles";

export function PersonalKeys({ initial }: { initial?: Outputs["account"]["keys"] }): ReactNode {
  const query = trpc.account.keys.useQuery(undefined, { initialData: initial, staleTime: 0 });
  const onSuccess = (): unknown => query.refetch();
  const create = trpc.account.createKey.useMutation({ onSuccess });
  const revoke = trpc.account.revokeKey.useMutation({ onSuccess });
  const [isAdding, setAdding] = useState(false);

  function close(): void {
    setAdding(false);
    create.reset();
  }

  return (
    <Section
      title="Personal keys"
      description="For your own scripts. A personal key acts as you, and files no reports."
      actions={
        <Button onClick={() => setAdding(true)}>
          <Plus />
          Add key
        </Button>
      }
    >
      {!query.data ? (
        <PendingState query={query} />
      ) : query.data.keys.length > 0 ? (
        <KeyTable
          keys={query.data.keys}
          reload={() => query.refetch({ throwOnError: true })}
          onRevoke={(id) => revoke.mutateAsync({ id })}
        />
      ) : (
        <Card>
          <EmptyState icon={KeyRound} title="No personal keys">
            Add one to read reports from a script or a notebook.
          </EmptyState>
        </Card>
      )}

      {create.data ? (
        <ShownOnce
          title="Your new key"
          description="Send it as a bearer token."
          secret={create.data.key}
          label="key"
          onDone={close}
        />
      ) : (
        <Dialog title="Add a personal key" open={isAdding} onOpenChange={close}>
          <Form
            className="space-y-4"
            onSubmit={(field) =>
              create.mutate({
                label: field("label").trim() || undefined,
                read_only: field("read_only") !== "",
              })
            }
          >
            <TextField
              label="Label"
              name="label"
              maxLength={NAME_LENGTH}
              autoComplete="off"
              hint="Optional: where it will be used."
            />
            <Checkbox
              label="Read-only"
              name="read_only"
              defaultChecked
              hint="It reads what you can, and changes nothing."
            />
            <FormActions sending={create}>Add key</FormActions>
          </Form>
        </Dialog>
      )}
    </Section>
  );
}
