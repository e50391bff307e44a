"use client";

import { type ReactNode, useState } from "react";
import { countOf } from "@/core/values/format";
import { trpc } from "@/features/api/trpc";
import { useMe } from "@/features/shell/me";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { toast } from "@/ui/toast";
import { Checkbox } from "@/ui/toggles";
import { CancelledLinks } from "./cancelled-links";
import type { Person } from "./person";
import { PersonSelect } from "./person-select";

const factsOf = ({ agent_count, agent_key_count, links_made_for }: Person): string =>
  String([agent_count, agent_key_count, links_made_for]);

export function DeactivateDialog({ person, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const { email, agent_count, agent_key_count, links_made_for } = person;
  const me = useMe();
  const { people, agents, client } = trpc.useUtils();
  const [newOwner, setNewOwner] = useState(me.email === email ? "" : me.email);
  const [keepsKeys, setKeepsKeys] = useState(false);

  async function deactivate(): Promise<void> {
    // Fetching also brings this dialog up to date.
    const now = (await people.list.fetch(undefined, { staleTime: 0 })).people.find(
      ({ id }) => id === person.id,
    );
    if (now && factsOf(now) !== factsOf(person))
      throw new Error("What they own has just changed. Check the above, and deactivate again.");

    await client.people.deactivate.mutate({
      email,
      new_owner: newOwner || undefined,
      keep_agent_keys: keepsKeys,
    });
    await Promise.all([people.invalidate(), agents.invalidate()]);
    toast(`Deactivated ${email}.`);
  }

  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={`Deactivate ${email}?`}
      description="They are signed out at once, and their personal keys, connectors and webhooks stop. No report is deleted."
      confirmLabel="Deactivate"
      onConfirm={deactivate}
    >
      <div className="space-y-4 not-last:mb-4 empty:hidden">
        {agent_count > 0 && (
          <PersonSelect
            label={`Pass their ${countOf(agent_count, "agent")} to`}
            hint="An agent that reads other agents stops doing so."
            except={email}
            value={newOwner}
            onChange={({ target }) => setNewOwner(target.value)}
          />
        )}
        {agent_key_count > 0 && (
          <Checkbox
            label={`Keep the ${countOf(agent_key_count, "agent key")} that they made`}
            hint="Kept keys go on filing but no longer read, since this person may still have copies. Otherwise they are revoked."
            checked={keepsKeys}
            onCheckedChange={(checked) => setKeepsKeys(checked === true)}
          />
        )}
        <CancelledLinks emails={links_made_for} />
      </div>
    </ConfirmDialog>
  );
}
