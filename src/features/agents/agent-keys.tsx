"use client";

import { KeyRound, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { NAME_LENGTH } from "@/core/people";
import { trpc } from "@/features/api/trpc";
import { AgentConnections } from "@/features/connections/agent-connections";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { ConnectAgent } from "@/features/onboarding/connect-agent";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Form } from "@/ui/form";
import { Section } from "@/ui/headings";
import { Notice } from "@/ui/notice";
import { EmptyState, PendingState } from "@/ui/states";
import { TextField } from "@/ui/text-field";
import { KeyTable } from "./key-table";

export function AgentKeys({ name }: { name: string }): ReactNode {
  const { client } = trpc.useUtils();
  const { data, error, refetch } = trpc.agents.keys.useQuery({ name }, { staleTime: 0 });
  useLiveRefresh(["agent_report"], refetch, (notice) => notice.agent_name === name);
  const create = trpc.agents.createKey.useMutation({ onSuccess: () => void refetch() });

  async function revoke(id: string): Promise<void> {
    await client.agents.revokeKey.mutate({ name, id });
    if (id === create.data?.id) create.reset();
    await refetch();
  }

  function list(): ReactNode {
    if (!data) return <PendingState query={{ error, refetch }} rows={1} rowClassName="h-20" />;
    if (data.keys.length === 0) {
      return (
        <Card>
          <EmptyState icon={KeyRound} title="No keys">
            Add one to get set-up to paste into {name}.
          </EmptyState>
        </Card>
      );
    }
    const caution = data.keys.length === 1 && (
      <Notice tone="warning">
        This is the only key of {name}. To avoid a gap in its reports, add the new key first.
      </Notice>
    );
    return (
      <KeyTable
        keys={data.keys}
        reload={() => refetch({ throwOnError: true })}
        onRevoke={revoke}
        caution={caution}
      />
    );
  }

  return (
    <>
      <Section
        title="Keys"
        description="To rotate with no gap, add a key, give it to the agent, and revoke the old key when the new one has filed a report."
      >
        {list()}
        {!create.data && (
          <Form
            className="mt-3 flex items-start gap-2"
            onSubmit={(field) => create.mutate({ name, label: field("label").trim() || undefined })}
          >
            <TextField
              label="Label for a new key"
              hideLabel
              name="label"
              placeholder="Label (optional)"
              maxLength={NAME_LENGTH}
              autoComplete="off"
              error={create.error?.message}
              className="w-64"
            />
            <Button type="submit" busy={create.isPending}>
              <Plus />
              Add key
            </Button>
          </Form>
        )}
      </Section>
      {create.data && (
        <Section title="The new key" actions={<Button onClick={create.reset}>Done</Button>}>
          <ConnectAgent agent={{ name, key: create.data.key }} />
        </Section>
      )}
      <AgentConnections name={name} />
    </>
  );
}
