"use client";

import { Plus, Webhook } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Section } from "@/ui/headings";
import { EmptyState, PendingState } from "@/ui/states";
import { AddWebhook } from "./add-webhook";
import { WebhookRow } from "./webhook-row";

export function Webhooks({ initial }: { initial?: Outputs["webhooks"]["list"] }): ReactNode {
  const query = trpc.webhooks.list.useQuery(undefined, { initialData: initial });
  const { data } = query;
  useLiveRefresh(["webhook_changed"], query.refetch);
  const [isAdding, setAdding] = useState(false);

  function list(): ReactNode {
    if (!data) return <PendingState query={query} rows={1} rowClassName="h-16" />;
    if (data.webhooks.length === 0) {
      return (
        <EmptyState icon={Webhook} title="No webhooks">
          Add one to hear in Slack, Discord or Teams, or in a service of your own, when something needs you.
        </EmptyState>
      );
    }
    return (
      <ul aria-label="Webhooks" className="divide-y">
        {data.webhooks.map((webhook) => (
          <WebhookRow key={webhook.id} webhook={webhook} />
        ))}
      </ul>
    );
  }

  return (
    <Section
      title="Your webhooks"
      description="Each hears only of the agents that you can see."
      actions={
        <Button onClick={() => setAdding(true)}>
          <Plus /> Add a webhook
        </Button>
      }
    >
      <Card>{list()}</Card>
      {isAdding && <AddWebhook onClose={() => setAdding(false)} />}
    </Section>
  );
}
