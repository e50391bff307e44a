import { useEffect, useEffectEvent } from "react";

// Opening a dialog adds an entry to the browser's history, at the same URL, for Back to take away. Closing it any other
// way leaves that entry, because going back from a script would cancel a navigation that the dialog has just begun.

interface EntryState {
  /** How many dialogs were open when the entry was added. */
  dialogs?: number;
  /** Whether the next entry was added for a dialog. */
  isUnderDialog?: boolean;
}

/** What closes each open dialog, the topmost last. */
const closers: (() => void)[] = [];

const entryState = (): EntryState => (history.state as EntryState | null) ?? {};

function onTraverse(): void {
  const { dialogs = 0, isUnderDialog } = entryState();
  const above = closers.slice(dialogs);
  for (const close of above) close();
  if (!isUnderDialog) return;
  history.replaceState({ ...entryState(), isUnderDialog: false }, "");
  // The dialog was closed already, so this press of Back was meant for the page.
  if (above.length === 0) history.back();
}

/** While the caller is mounted, Back calls `onClose` and stays on the page. */
export function useCloseOnBack(onClose: () => void): void {
  const onBack = useEffectEvent(onClose);
  useEffect(() => {
    const close = (): void => onBack();
    const dialogs = closers.push(close);
    const state = entryState();
    if ((state.dialogs ?? 0) < dialogs) {
      history.replaceState({ ...state, isUnderDialog: true }, "");
      history.pushState({ ...state, isUnderDialog: false, dialogs }, "");
    }
    addEventListener("popstate", onTraverse);
    return () => void closers.splice(closers.indexOf(close), 1);
  }, []);
}
