"use client";

import type { ReactNode } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { useMe } from "@/features/shell/me";
import { CodeSnippet } from "@/ui/code-snippet";
import { Section } from "@/ui/headings";
import { PendingState } from "@/ui/states";
import { ConnectionTable } from "./connection-table";

export function OwnConnections({ initial }: { initial?: Outputs["connections"]["mine"] }): ReactNode {
  const { public_url } = useMe();
  const query = trpc.connections.mine.useQuery(undefined, { initialData: initial, staleTime: 0 });
  useLiveRefresh(["connection_changed"], query.refetch);
  const revoke = trpc.connections.revokeMine.useMutation({ onSuccess: () => query.refetch() });
  const isReachable = public_url.startsWith("https:");

  return (
    <Section
      title="Connected apps"
      description={
        isReachable
          ? "Ask Claude or ChatGPT what your agents did. Add this address as a connector, and choose “Read as you”."
          : "You can ask Claude or ChatGPT what your agents did, once this server has a public https:// address."
      }
    >
      <div className="space-y-3">
        {isReachable && <CodeSnippet code={`${public_url}/mcp`} label="connector address" />}
        {query.data ? (
          <ConnectionTable {...query.data} of="person" onRevoke={(id) => revoke.mutateAsync({ id })} />
        ) : (
          <PendingState query={query} rows={0} />
        )}
      </div>
    </Section>
  );
}
