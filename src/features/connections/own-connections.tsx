"use client";

import type { ReactNode } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { ConnectedApps } from "./connected-apps";

export function OwnConnections({ initial }: { initial?: Outputs["connections"]["mine"] }): ReactNode {
  const query = trpc.connections.mine.useQuery(undefined, { initialData: initial, staleTime: 0 });
  const revoke = trpc.connections.revokeMine.useMutation({ onSuccess: () => query.refetch() });
  return (
    <ConnectedApps
      of="person"
      query={query}
      onRevoke={(id) => revoke.mutateAsync({ id })}
      howToConnect="Ask Claude or ChatGPT what your agents did. Add this address as a connector, and choose “Read as you”."
      ifUnreachable="You can ask Claude or ChatGPT what your agents did, once this server has a public https:// address."
    />
  );
}
