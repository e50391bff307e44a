"use client";

import type { ReactNode } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { useMe } from "@/features/shell/me";
import { PendingState } from "@/ui/states";
import { DigestSection } from "./digest-section";
import { HeldUpMail, OwnMailHeldUp } from "./held-up";
import { MailSection } from "./mail-section";

interface Initial {
  mail?: Outputs["mail"]["get"];
  digest?: Outputs["digest"]["get"];
  webhooks?: Outputs["webhooks"]["list"];
}

export function MailSettings({ initial }: { initial: Initial }): ReactNode {
  const { role, email } = useMe();
  const mail = trpc.mail.get.useQuery(undefined, { initialData: initial.mail, staleTime: 0 });
  const digest = trpc.digest.get.useQuery(undefined, { initialData: initial.digest, staleTime: 0 });
  const webhooks = trpc.webhooks.list.useQuery(undefined, { initialData: initial.webhooks });
  useLiveRefresh(["webhook_changed"], () =>
    Promise.all([mail.refetch(), digest.refetch(), webhooks.refetch()]),
  );

  if (!mail.data) return <PendingState query={mail} />;
  if (!digest.data) return <PendingState query={digest} />;
  const chats = webhooks.data?.webhooks.filter(({ format }) => format !== "json") ?? [];

  return (
    <>
      <div className="space-y-2 empty:hidden">
        {mail.data.held_up && <OwnMailHeldUp {...mail.data.held_up} />}
        {role === "admin" && <HeldUpMail except={email} />}
      </div>
      <DigestSection digest={digest.data.digest} mail={mail.data} chats={chats} />
      <MailSection mail={mail.data} />
    </>
  );
}
