import { useEffect, useEffectEvent } from "react";

/** Where keys already mean something. */
const BUSY = "input, textarea, select, [role=dialog], [role=alertdialog], [role=menu]";

/** Acts on single keys anywhere on the page, except while the person is typing or in a dialog. */
export function useHotkeys(actions: Record<string, () => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    const isBusy = event.target instanceof Element && event.target.closest(BUSY);
    if (!action || isBusy || event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
