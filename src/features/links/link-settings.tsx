"use client";

import { Link } from "lucide-react";
import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { useMe } from "@/features/shell/me";
import { Card } from "@/ui/card";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Section } from "@/ui/headings";
import { EmptyState } from "@/ui/states";
import { toastFailure } from "@/ui/toast-failure";
import { Switch } from "@/ui/toggles";
import { LinkList, type LinkPage } from "./link-list";

export function LinkSettings({ initial }: { initial?: LinkPage }): ReactNode {
  const isAdmin = useMe().role === "admin";
  const allowed = trpc.links.list.useQuery({ limit: 1 }).data?.allowed ?? initial?.allowed ?? true;
  const empty = (
    <Card>
      <EmptyState icon={Link} title={allowed ? "No links" : "Links are turned off"}>
        {allowed
          ? "To send a report to someone who has no account, open it and choose Share by link."
          : "No one can make one until an admin allows them again."}
      </EmptyState>
    </Card>
  );

  return (
    <>
      <Section
        title="Public links"
        description={`Each shows one report or one wall to whoever has it. These are ${isAdmin ? "everyone's" : "yours, and any to your agents' reports"}.`}
      >
        <LinkList initial={initial} empty={empty} />
      </Section>
      {isAdmin && <LinksSwitch allowed={allowed} />}
    </>
  );
}

function LinksSwitch({ allowed }: { allowed: boolean }): ReactNode {
  const { links } = trpc.useUtils();
  const allow = trpc.links.allow.useMutation({ onSuccess: () => links.list.invalidate() });
  const [isAsking, setAsking] = useState(false);

  function toggle(isOn: boolean): void {
    if (isOn) allow.mutate({ allowed: true }, { onError: toastFailure });
    else setAsking(true);
  }

  return (
    <Section title="For the whole server">
      <Card className="p-4">
        <Switch
          label="Allow public links"
          hint="People can then share the reports and numbers of the agents that they manage."
          checked={allowed}
          onCheckedChange={toggle}
        />
      </Card>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setAsking}
        title="Turn public links off?"
        description="Everyone's links to reports and walls end now. Allowing links again brings none of them back."
        confirmLabel="End all links"
        onConfirm={() => allow.mutateAsync({ allowed: false })}
      />
    </Section>
  );
}
