import type { ReactNode } from "react";
import type { Outputs } from "@/features/api/trpc";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Td } from "@/ui/table";
import { RelativeTime } from "@/ui/time/relative-time";
import { CredentialTable } from "./credential-table";

type Key = Outputs["agents"]["keys"]["keys"][number];

interface KeyTableProps {
  keys: Key[];
  onRevoke: (id: string) => Promise<unknown>;
  /** More to know before revoking. */
  caution?: ReactNode;
}

export function KeyTable({ keys, onRevoke, caution }: KeyTableProps): ReactNode {
  return (
    <CredentialTable label="Keys" kind="Key">
      {keys.map((key) => (
        <tr key={key.id}>
          <Td>
            <span className="flex flex-wrap items-center gap-x-3">
              <code className="font-mono text-xs">{key.prefix}…</code>
              {key.label && <span className="wrap-anywhere text-muted">{key.label}</span>}
              {key.read_only && <Badge>Read-only</Badge>}
              {key.files_only && (
                <span className="text-muted">
                  <Badge>Files only</Badge> Its maker no longer manages this agent. Replace it.
                </span>
              )}
            </span>
          </Td>
          <Td className="text-muted max-sm:hidden">
            <RelativeTime at={key.created_at} />
          </Td>
          <Td className="text-muted">
            {key.last_used_at ? <RelativeTime at={key.last_used_at} /> : "Never"}
          </Td>
          <Td end>
            <ConfirmDialog
              trigger={
                <Button variant="ghost" size="sm" aria-label={`Revoke ${key.prefix}`}>
                  Revoke
                </Button>
              }
              title={`Revoke ${key.label ?? `${key.prefix}…`}?`}
              description={
                <>
                  It stops working at once.{" "}
                  {key.last_used_at ? (
                    <>
                      It was last used <RelativeTime at={key.last_used_at} />.
                    </>
                  ) : (
                    "It was never used."
                  )}
                </>
              }
              confirmLabel="Revoke key"
              onConfirm={() => onRevoke(key.id)}
            >
              {caution}
            </ConfirmDialog>
          </Td>
        </tr>
      ))}
    </CredentialTable>
  );
}
