"use client";

import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { useMe } from "@/features/shell/me";
import { CodeSnippet } from "@/ui/code-snippet";
import { Section } from "@/ui/headings";
import { PendingState } from "@/ui/states";
import { ConnectionTable } from "./connection-table";

export function AgentConnections({ name }: { name: string }): ReactNode {
  const { public_url } = useMe();
  const query = trpc.connections.list.useQuery({ name }, { staleTime: 0 });
  useLiveRefresh(["connection_changed"], query.refetch);
  const revoke = trpc.connections.revoke.useMutation({ onSuccess: () => query.refetch() });
  const isReachable = public_url.startsWith("https:");

  return (
    <Section
      title="Connected apps"
      description={
        isReachable
          ? `Claude, ChatGPT and other hosted apps need no key. Add this address as a connector, and pick ${name} when asked.`
          : "Hosted apps such as Claude and ChatGPT connect with no key, once this server has a public https:// address."
      }
    >
      <div className="space-y-3">
        {isReachable && <CodeSnippet code={`${public_url}/mcp`} label="connector address" />}
        {query.data ? (
          <ConnectionTable {...query.data} of="agent" onRevoke={(id) => revoke.mutateAsync({ name, id })} />
        ) : (
          <PendingState query={query} rows={0} />
        )}
      </div>
    </Section>
  );
}
