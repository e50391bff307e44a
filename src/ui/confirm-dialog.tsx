"use client";

import { type ReactNode, useState, useTransition } from "react";
import { Button } from "./button";
import { Dialog, DialogActions, type DialogProps } from "./dialog";
import { Notice } from "./notice";

interface ConfirmDialogProps extends Omit<DialogProps, "wide" | "role"> {
  confirmLabel: string;
  /** The dialog closes when this resolves, and shows the reason if it rejects. */
  onConfirm: () => Promise<unknown>;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({
  confirmLabel,
  onConfirm,
  open,
  onOpenChange,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const [ownOpen, setOwnOpen] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [busy, startTransition] = useTransition();

  function setOpen(next: boolean): void {
    setFailure(undefined);
    setOwnOpen(next);
    onOpenChange?.(next);
  }

  async function confirm(): Promise<void> {
    try {
      await onConfirm();
      setOpen(false);
    } catch (error) {
      setFailure(error instanceof Error ? error.message : String(error));
    }
  }

  return (
    <Dialog {...dialog} role="alertdialog" open={open ?? ownOpen} onOpenChange={setOpen}>
      {children}
      {failure && <Notice tone="danger">{failure}</Notice>}
      <DialogActions>
        <Button variant="danger" busy={busy} onClick={() => startTransition(confirm)}>
          {confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
