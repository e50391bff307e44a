"use client";

import { type ReactNode, useState } from "react";
import type { Outputs } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { RelativeTime } from "@/ui/time/relative-time";
import { toastFailure } from "@/ui/toast-failure";

export type Key = Outputs["agents"]["keys"]["keys"][number];

export interface Revoking {
  /** Loads the keys again, and rejects if it cannot. */
  reload: () => Promise<unknown>;
  onRevoke: (id: string) => Promise<unknown>;
  /** More to know before revoking. */
  caution?: ReactNode;
}

export function RevokeKey({ apiKey, reload, onRevoke, caution }: Revoking & { apiKey: Key }): ReactNode {
  const { id, prefix, label, last_used_at } = apiKey;
  const [isOpen, setOpen] = useState(false);
  // No event tells of a read, so the page may not know that the key is in use.
  const ask = (): Promise<unknown> => reload().then(() => setOpen(true), toastFailure);

  return (
    <>
      <Button variant="ghost" size="sm" aria-label={`Revoke ${prefix}`} onClick={ask}>
        Revoke
      </Button>
      <ConfirmDialog
        open={isOpen}
        onOpenChange={setOpen}
        title={`Revoke ${label ?? `${prefix}…`}?`}
        description={
          <>
            It stops working at once.{" "}
            {last_used_at ? (
              <>
                It was last used <RelativeTime at={last_used_at} />.
              </>
            ) : (
              "It was never used."
            )}
          </>
        }
        confirmLabel="Revoke key"
        onConfirm={() => onRevoke(id)}
      >
        {caution}
      </ConfirmDialog>
    </>
  );
}
