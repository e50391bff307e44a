"use client";

import type { ReactNode } from "react";
import { CredentialTable } from "@/features/agents/credential-table";
import { trpc } from "@/features/api/trpc";
import { useMe } from "@/features/shell/me";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { CodeSnippet } from "@/ui/code-snippet";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Section } from "@/ui/headings";
import { PendingState } from "@/ui/states";
import { Td } from "@/ui/table";
import { RelativeTime } from "@/ui/time/relative-time";

export function AgentConnections({ name }: { name: string }): ReactNode {
  const { public_url } = useMe();
  const query = trpc.connections.list.useQuery({ name }, { staleTime: 0 });
  const revoke = trpc.connections.revoke.useMutation({ onSuccess: () => query.refetch() });
  const connections = query.data?.connections;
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
        {!connections && <PendingState query={query} rows={0} />}
        {connections && connections.length > 0 && (
          <CredentialTable label="Connected apps" kind="App">
            {connections.map(({ id, client_name, connected_by, files_only, created_at, last_used_at }) => (
              <tr key={id}>
                <Td className="wrap-anywhere">
                  <span className="font-medium">{client_name}</span>
                  <div className="text-muted">by {connected_by}</div>
                  {files_only && (
                    <div className="text-muted">
                      <Badge>Files only</Badge> Someone else may hold it. Connect again, and revoke this.
                    </div>
                  )}
                </Td>
                <Td className="text-muted max-sm:hidden">
                  <RelativeTime at={created_at} />
                </Td>
                <Td className="text-muted">{last_used_at ? <RelativeTime at={last_used_at} /> : "Never"}</Td>
                <Td end>
                  <ConfirmDialog
                    trigger={
                      <Button variant="ghost" size="sm" aria-label={`Revoke ${client_name}`}>
                        Revoke
                      </Button>
                    }
                    title={`Revoke ${client_name}?`}
                    description={`It stops reporting as ${name} at once, until someone connects it again.`}
                    confirmLabel="Revoke connection"
                    onConfirm={() => revoke.mutateAsync({ name, id })}
                  />
                </Td>
              </tr>
            ))}
          </CredentialTable>
        )}
      </div>
    </Section>
  );
}
