"use client";

import { Slot } from "radix-ui";
import {
  createContext,
  type ReactElement,
  type ReactNode,
  use,
  useEffect,
  useEffectEvent,
  useState,
} from "react";
import { SECOND } from "@/core/time";
import { Button } from "./button";
import type * as Code from "./dialog-window";
import { toast } from "./toast";

const RETRY_MS = 2 * SECOND;

let loaded: typeof Code | undefined;
const load = async (): Promise<typeof Code> => (loaded ??= await import("./dialog-window"));

/** Fetches the code of dialogs, at a sign that one is about to be opened. */
export function preloadDialogs(): void {
  load().catch(() => undefined);
}

const CloseDialog = createContext((): void => undefined);

export interface DialogProps extends Omit<Code.DialogWindowProps, "onClose"> {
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

  const [code, setCode] = useState(loaded);
  const [failures, setFailures] = useState(0);
  const onFailed = useEffectEvent(() => {
    toast.error("This could not be opened. Check your connection, or reload the page.", { id: "dialog" });
    // What cannot be seen again waits for the connection instead.
    if (content.staysOpen) setTimeout(() => setFailures(failures + 1), RETRY_MS);
    else close();
  });
  useEffect(() => {
    if (isOpen) load().then(setCode, () => onFailed());
  }, [isOpen, failures]);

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
            setCode(loaded);
            setOpen(true);
          }}
        >
          {trigger}
        </Slot.Root>
      )}
      {isOpen && code && (
        <CloseDialog value={close}>
          <code.DialogWindow {...content} onClose={close} />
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
