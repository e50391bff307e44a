"use client";

import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { Card } from "@/ui/card";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Section } from "@/ui/headings";
import { toastFailure } from "@/ui/toast-failure";
import { Switch } from "@/ui/toggles";
import type { Agent } from "./agent";

export function ReadFleet({ agent: { name, owner, read_fleet, shared_with } }: { agent: Agent }): ReactNode {
  const { agents, client } = trpc.useUtils();
  const [isAsking, setAsking] = useState(false);

  async function set(isOn: boolean): Promise<void> {
    await client.agents.setReadFleet.mutate({ name, read_fleet: isOn });
    await agents.invalidate();
  }
  function toggle(isOn: boolean): void {
    if (isOn && shared_with.length > 0) setAsking(true);
    else set(isOn).catch(toastFailure);
  }

  return (
    <Section title="What it reads">
      <Card className="p-4">
        <Switch
          label="Read other agents"
          hint={`For an agent that summarises the rest. Whoever holds its keys can read the agents that ${owner.name} owns or is shared with.`}
          checked={read_fleet}
          onCheckedChange={toggle}
        />
      </Card>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setAsking}
        title={`Let ${name} read other agents?`}
        description={`Its reports may then quote them, and it is shared with ${shared_with.join(", ")}.`}
        confirmLabel="Let it read them"
        onConfirm={() => set(true)}
      />
    </Section>
  );
}
