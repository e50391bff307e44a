import type { ReactNode } from "react";
import { Badge } from "@/ui/badge";
import { Td } from "@/ui/table";
import { RelativeTime } from "@/ui/time/relative-time";
import { CredentialTable } from "./credential-table";
import { type Key, RevokeKey, type Revoking } from "./revoke-key";

export function KeyTable({ keys, ...revoking }: Revoking & { keys: Key[] }): ReactNode {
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
                  <Badge>Files only</Badge> Someone else may have a copy. Replace it.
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
            <RevokeKey apiKey={key} {...revoking} />
          </Td>
        </tr>
      ))}
    </CredentialTable>
  );
}
