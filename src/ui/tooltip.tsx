"use client";

import { Slot } from "radix-ui";
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { Floating } from "./floating";

const HOVER_MS = 400;

/** Shows a control's name on hover and on focus. The control must have that name itself, for screen readers. */
export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  function hide(): void {
    clearTimeout(timer.current);
    setAnchor(undefined);
  }

  useEffect(() => {
    if (!anchor) return;
    const onKeyDown = ({ key }: KeyboardEvent): unknown => key === "Escape" && setAnchor(undefined);
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [anchor]);

  return (
    <>
      <Slot.Root
        onPointerEnter={({ currentTarget, pointerType }) => {
          if (pointerType !== "touch") timer.current = setTimeout(() => setAnchor(currentTarget), HOVER_MS);
        }}
        // Neither a click nor focus that a script moves, as when a dialog closes, should raise a tooltip.
        onFocus={({ currentTarget, relatedTarget }) =>
          relatedTarget && currentTarget.matches(":focus-visible") && setAnchor(currentTarget)
        }
        onPointerLeave={hide}
        onClick={hide}
        onBlur={hide}
      >
        {children}
      </Slot.Root>
      {anchor && (
        <Floating
          anchor={anchor}
          side="above"
          role="tooltip"
          className="pointer-events-none max-w-72 rounded-md bg-ink px-2 py-1 text-xs text-surface"
        >
          {content}
        </Floating>
      )}
    </>
  );
}
