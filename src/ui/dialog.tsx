"use client";

import { Slot } from "radix-ui";
import { createContext, type ReactElement, type ReactNode, use, useState } from "react";
import { Button } from "./button";
import type { DialogWindowProps } from "./dialog-window";
import { lazyDialog, preloadDialogs } from "./lazy-dialog";

const DialogWindow = lazyDialog(async () => (await import("./dialog-window")).DialogWindow);

const CloseDialog = createContext((): void => undefined);

export interface DialogProps extends Omit<DialogWindowProps, "onClose"> {
  /** The button that opens it. Without one, control it with `open` and `onOpenChange`. */
  trigger?: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

export function Dialog({ trigger, open, onOpenChange, ...content }: DialogProps): ReactNode {
  const [ownOpen, setOwnOpen] = useState(false);
  const isOpen = open ?? ownOpen;
  function setOpen(next: boolean): void {
    setOwnOpen(next);
    onOpenChange?.(next);
  }
  const close = (): void => setOpen(false);

  return (
    <>
      {trigger && (
        <Slot.Root
          aria-haspopup="dialog"
          aria-expanded={isOpen}
          onPointerEnter={preloadDialogs}
          onFocus={preloadDialogs}
          onClick={({ currentTarget }) => {
            // Safari does not focus a button that is clicked, and focus must have somewhere to return to.
            currentTarget.focus();
            setOpen(true);
          }}
        >
          {trigger}
        </Slot.Root>
      )}
      {isOpen && (
        <CloseDialog value={close}>
          <DialogWindow {...content} onClose={close} />
        </CloseDialog>
      )}
    </>
  );
}

/** A dialog's last line: Cancel, then the buttons given. */
export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="mt-5 flex justify-end gap-2">
      <Button onClick={use(CloseDialog)}>Cancel</Button>
      {children}
    </div>
  );
}
