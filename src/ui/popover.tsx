"use client";

import clsx from "clsx";
import { Slot } from "radix-ui";
import {
  createContext,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from "react";
import { Floating } from "./floating";
import type { Placement } from "./place";

const TAB_STOPS = "button:enabled, input:enabled, select:enabled, textarea:enabled, [tabindex='0']";
export const MENU_ITEMS = "[role^=menuitem]:not([aria-disabled=true])";

/** Closes the popover that it is called in, and puts the focus back on its trigger. */
export const ClosePopover = createContext((): void => undefined);

interface PopoverProps {
  /** The button that opens it. */
  trigger: ReactElement;
  role?: "dialog" | "menu";
  /** Its name, if not that of the trigger. */
  label?: string;
  align?: Placement["align"];
  className?: string;
  onKeyDown?: (event: KeyboardEvent<HTMLElement>) => void;
  /** Mounted only while it is open. */
  children: ReactNode;
}

/** A panel beside a button. Escape closes it, and so does a press or the focus anywhere else. */
export function Popover({ trigger, role = "dialog", children, ...panel }: PopoverProps): ReactNode {
  const [opened, setOpened] = useState<Opened>();
  return (
    <>
      <Slot.Root
        aria-haspopup={role}
        aria-expanded={opened !== undefined}
        data-state={opened && "open"}
        onClick={({ currentTarget: anchor, detail: clicks }) =>
          setOpened(opened ? undefined : { anchor, byKeyboard: clicks === 0 })
        }
        onKeyDown={(event) => {
          if (role !== "menu" || event.key !== "ArrowDown") return;
          event.preventDefault();
          setOpened({ anchor: event.currentTarget, byKeyboard: true });
        }}
      >
        {trigger}
      </Slot.Root>
      {opened && (
        <Panel {...opened} {...panel} role={role} onLeft={() => setOpened(undefined)}>
          {children}
        </Panel>
      )}
    </>
  );
}

interface Opened {
  anchor: HTMLElement;
  byKeyboard: boolean;
}

function Panel({
  anchor,
  byKeyboard,
  role,
  label,
  align,
  className,
  onKeyDown,
  onLeft,
  children,
}: Opened & Omit<PopoverProps, "trigger"> & { onLeft: () => void }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  function close(): void {
    anchor.focus();
    onLeft();
  }

  useEffect(() => {
    // No item of a menu is chosen for someone who is about to point at one.
    const first = role === "menu" ? byKeyboard && MENU_ITEMS : TAB_STOPS;
    const target = first ? ref.current?.querySelector<HTMLElement>(first) : null;
    (target ?? ref.current)?.focus({ preventScroll: true });
  }, [role, byKeyboard]);

  useEffect(() => {
    const listening = new AbortController();
    function leave({ target }: Event): void {
      const parts = [anchor, ref.current?.parentElement];
      if (!parts.some((part) => target instanceof Node && part?.contains(target))) onLeft();
    }
    // The focus may be nowhere, if what had it was removed.
    function escape(event: globalThis.KeyboardEvent): void {
      if (event.key !== "Escape" || event.isComposing || ref.current?.querySelector("[data-floating]"))
        return;
      event.preventDefault();
      event.stopPropagation();
      anchor.focus();
      onLeft();
    }
    // Heard before anything else, so that one Escape does not also close a dialog or a report behind it.
    const options = { capture: true, signal: listening.signal };
    addEventListener("pointerdown", leave, options);
    addEventListener("focusin", leave, options);
    addEventListener("keydown", escape, options);
    return () => listening.abort();
  }, [anchor, onLeft]);

  // The panel is at the end of the document, so Tab out of either end of it leads back to the trigger.
  const end = <span tabIndex={0} onFocus={close} />;
  return (
    <Floating
      anchor={anchor}
      align={align}
      className="max-w-[calc(100vw-1rem)] overflow-y-auto rounded-lg border bg-raised shadow-overlay"
    >
      {end}
      <div
        ref={ref}
        role={role}
        aria-label={label ?? anchor.ariaLabel ?? anchor.textContent}
        tabIndex={-1}
        onKeyDown={onKeyDown}
        className={clsx("outline-none", className)}
      >
        <ClosePopover value={close}>{children}</ClosePopover>
      </div>
      {end}
    </Floating>
  );
}
