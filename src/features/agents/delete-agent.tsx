"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { countOf } from "@/core/values/format";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Section } from "@/ui/headings";
import { toast } from "@/ui/toast";
import type { Agent } from "./agent";

export function DeleteAgent({ agent: { name, report_count } }: { agent: Agent }): ReactNode {
  const router = useRouter();
  const { agents, client } = trpc.useUtils();
  const [isOpen, setOpen] = useState(false);

  async function ask(): Promise<void> {
    // The agent may have filed since the page was loaded.
    await agents.get.invalidate({ name });
    setOpen(true);
  }

  async function remove(): Promise<void> {
    await client.agents.delete.mutate({ name });
    await agents.invalidate(undefined, { refetchType: "none" });
    toast(`Deleted ${name}.`);
    router.replace("/agents");
  }

  return (
    <Section title="Delete this agent" description="Its reports, keys and shares go with it.">
      <Button onClick={ask}>
        <span className="text-danger">Delete agent</span>
      </Button>
      <ConfirmDialog
        open={isOpen}
        onOpenChange={setOpen}
        title={`Delete ${name}?`}
        description={`${
          report_count === 0
            ? "It has no reports."
            : `This deletes its ${countOf(report_count, "report")}, pinned or not.`
        } Its keys stop working. This cannot be undone.`}
        confirmLabel={
          report_count === 0 ? "Delete agent" : `Delete agent and ${countOf(report_count, "report")}`
        }
        onConfirm={remove}
      />
    </Section>
  );
}
