"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { PersonSelect } from "@/features/people/person-select";
import { useMe } from "@/features/shell/me";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Section } from "@/ui/headings";
import { Notice } from "@/ui/notice";
import { toast } from "@/ui/toast";
import type { Agent } from "./agent";

export function ChangeOwner({ agent: { name, owner, read_fleet } }: { agent: Agent }): ReactNode {
  const router = useRouter();
  const { role } = useMe();
  const { agents, client } = trpc.useUtils();
  const [email, setEmail] = useState("");

  async function pass(): Promise<void> {
    await client.agents.changeOwner.mutate({ name, email });
    toast(`${name} now belongs to ${email}.`);
    setEmail("");
    if (role !== "admin") router.replace("/agents");
    await agents.invalidate();
  }

  return (
    <Section title="Owner" description={`${owner.email} manages its keys, sharing and alerts.`}>
      <div className="flex items-start gap-2">
        <PersonSelect
          label="New owner"
          hideLabel
          except={owner.email}
          className="w-64"
          value={email}
          onChange={({ target }) => setEmail(target.value)}
        />
        <ConfirmDialog
          trigger={<Button disabled={!email}>Change owner</Button>}
          title={`Pass ${name} to ${email}?`}
          description={`Its reports and shares stay. Unless ${owner.name} is an admin, they stop managing it: the apps that they connected stop, and the keys that they made go on filing but no longer read.`}
          confirmLabel="Change owner"
          onConfirm={pass}
        >
          {read_fleet && (
            <Notice tone="warning">It stops reading other agents, until its new owner allows that.</Notice>
          )}
        </ConfirmDialog>
      </div>
    </Section>
  );
}
