"use client";

import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { ConnectedApps } from "./connected-apps";

export function AgentConnections({ name }: { name: string }): ReactNode {
  const query = trpc.connections.list.useQuery({ name }, { staleTime: 0 });
  const revoke = trpc.connections.revoke.useMutation({ onSuccess: () => query.refetch() });
  return (
    <ConnectedApps
      of="agent"
      query={query}
      onRevoke={(id) => revoke.mutateAsync({ name, id })}
      howToConnect={`Claude, ChatGPT and other hosted apps need no key. Add this address as a connector, and pick ${name} when asked.`}
      ifUnreachable="Hosted apps such as Claude and ChatGPT connect with no key, once this server has a public https:// address."
    />
  );
}
