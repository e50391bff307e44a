"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { CredentialTable } from "@/features/agents/credential-table";
import type { Outputs } from "@/features/api/trpc";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Td } from "@/ui/table";
import { RelativeTime } from "@/ui/time/relative-time";

type Connection = Outputs["connections"]["list"]["connections"][number];

interface ConnectionTableProps {
  connections: Connection[];
  /** Whose list it is: each row then names the other party. */
  of: "agent" | "person";
  onRevoke: (id: string) => Promise<unknown>;
}

function ActsAs({ agent_name }: Pick<Connection, "agent_name">): ReactNode {
  if (agent_name === null) return "Reads as you";
  return (
    <>
      Reports as{" "}
      <Link href={`/agents/${agent_name}`} className="underline underline-offset-2 hover:text-ink">
        {agent_name}
      </Link>
    </>
  );
}

export function ConnectionTable({ connections, of, onRevoke }: ConnectionTableProps): ReactNode {
  if (connections.length === 0) return null;
  return (
    <CredentialTable label="Connected apps" kind="App">
      {connections.map(({ id, client_name, agent_name, last_used_at, ...connection }) => (
        <tr key={id}>
          <Td className="wrap-anywhere">
            <span className="font-medium">{client_name}</span>{" "}
            <span className="text-faint">{connection.client_hosts.join(", ")}</span>
            <div className="text-muted">
              {of === "agent" ? `by ${connection.connected_by}` : <ActsAs agent_name={agent_name} />}
            </div>
            {connection.files_only && (
              <div className="text-muted">
                <Badge>Files only</Badge> Someone else may hold it. Connect the app again to replace it.
              </div>
            )}
          </Td>
          <Td className="text-muted max-sm:hidden">
            <RelativeTime at={connection.created_at} />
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
              description={
                agent_name === null
                  ? "It stops reading as you at once, until you connect it again."
                  : `It stops reporting as ${agent_name} at once, until someone connects it again.`
              }
              confirmLabel="Revoke connection"
              onConfirm={() => onRevoke(id)}
            />
          </Td>
        </tr>
      ))}
    </CredentialTable>
  );
}
