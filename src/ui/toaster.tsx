"use client";

import { CircleAlert, CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { SECOND } from "@/core/time";
import { Button } from "./button";
import { type Toast, toasts } from "./toast";

const SHOWN_SECONDS = 5;
const ICONS = {
  success: <CircleCheck className="text-ok" />,
  error: <CircleAlert className="text-danger" />,
};

/** Shows what is passed to `toast`. Alt+T takes the focus to the newest, and Escape puts it away. */
export function Toaster(): ReactNode {
  const shown = useSyncExternalStore(toasts.subscribe, toasts.current, toasts.current);
  const region = useRef<HTMLElement>(null);

  useEffect(() => {
    function onKeyDown({ altKey, code }: KeyboardEvent): void {
      if (altKey && code === "KeyT")
        region.current?.querySelector<HTMLElement>(":scope > :last-child")?.focus();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <section
      ref={region}
      aria-label="Notifications"
      aria-keyshortcuts="Alt+T"
      aria-live="polite"
      className="fixed right-4 bottom-18 z-60 w-[min(22rem,100vw-2rem)] space-y-2 md:right-6 md:bottom-6 print:hidden"
    >
      {shown.map((toast) => (
        <Message key={toast.key} toast={toast} />
      ))}
    </section>
  );
}

function Message({ toast }: { toast: Toast }): ReactNode {
  const { message, description, tone, action } = toast;
  const ref = useRef<HTMLDivElement>(null);
  const cameFrom = useRef<EventTarget>(null);

  // Its time does not run while it is being read or used, nor in a hidden tab.
  useEffect(() => {
    let left = SHOWN_SECONDS;
    const timer = setInterval(() => {
      const isHeld = document.hidden || ref.current?.parentElement?.matches(":hover, :focus-within");
      if (!isHeld && --left === 0) toasts.remove(toast);
    }, SECOND);
    return () => clearInterval(timer);
  }, [toast]);

  function remove(): void {
    if (cameFrom.current instanceof HTMLElement) cameFrom.current.focus({ preventScroll: true });
    toasts.remove(toast);
  }

  return (
    <div
      ref={ref}
      tabIndex={-1}
      onFocus={({ relatedTarget }) => (cameFrom.current ??= relatedTarget)}
      onClick={remove}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        remove();
      }}
      className="flex min-h-13 animate-appear items-center gap-2.5 rounded-lg border bg-raised px-4 py-2.5 text-sm shadow-overlay"
    >
      {tone && ICONS[tone]}
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="font-medium">{message}</p>
        {description && <p className="text-muted">{description}</p>}
      </div>
      {action && (
        <Button size="sm" onClick={action.onClick}>
          {action.label}
        </Button>
      )}
    </div>
  );
}
