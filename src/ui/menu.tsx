"use client";

import clsx from "clsx";
import { Slot } from "radix-ui";
import {
  type ComponentProps,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  use,
  useRef,
} from "react";
import { SECOND } from "@/core/time";
import { ClosePopover, MENU_ITEMS, Popover } from "./popover";

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps): ReactNode {
  const typed = useRef({ letters: "", at: -Infinity });

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { key, timeStamp } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>(MENU_ITEMS)];
    const at = items.findIndex((item) => item === event.target);
    const before = timeStamp - typed.current.at < SECOND ? typed.current.letters : "";
    const moves: Record<string, number> = {
      ArrowDown: (at + 1) % items.length,
      ArrowUp: Math.max(at, 0) - 1,
      Home: 0,
      PageUp: 0,
      End: -1,
      PageDown: -1,
    };
    const move = moves[key];

    if (move !== undefined) items.at(move)?.focus();
    else if (key === "Enter" || key === " ") items[at]?.click();
    else if (key.length === 1) {
      const letters = before === key.toLowerCase() ? before : before + key.toLowerCase();
      typed.current = { letters, at: timeStamp };
      // One letter goes on to the next item that starts with it. More letters narrow that down.
      const from = Math.max(0, letters.length === 1 ? at + 1 : at);
      [...items.slice(from), ...items]
        .find((item) => item.textContent.trim().toLowerCase().startsWith(letters))
        ?.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <Popover
      role="menu"
      trigger={trigger}
      align={align}
      onKeyDown={onKeyDown}
      className="max-w-80 min-w-48 p-1"
    >
      {children}
    </Popover>
  );
}

interface MenuItemProps extends Omit<ComponentProps<"div">, "onSelect"> {
  /** The menu closes afterwards, unless this prevents the event's default. */
  onSelect?: (event: MouseEvent) => void;
  /** Styles the only child, a link, in place of an element of its own. */
  asChild?: boolean;
  disabled?: boolean;
  danger?: boolean;
}

export function MenuItem({ onSelect, asChild, disabled, danger, ...props }: MenuItemProps): ReactNode {
  const close = use(ClosePopover);
  const Element = asChild ? Slot.Root : "div";
  function select(event: MouseEvent): void {
    onSelect?.(event);
    if (!onSelect || !event.defaultPrevented) close();
  }
  return (
    <Element
      role="menuitem"
      tabIndex={-1}
      aria-disabled={disabled}
      onClick={disabled ? undefined : select}
      onPointerMove={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
      onPointerLeave={({ currentTarget }) =>
        currentTarget.closest<HTMLElement>("[role=menu]")?.focus({ preventScroll: true })
      }
      className={clsx(
        "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 text-sm outline-none select-none focus:bg-subtle aria-disabled:pointer-events-none aria-disabled:opacity-60",
        danger ? "text-danger" : "[&_svg]:text-faint",
      )}
      {...props}
    />
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <div className="truncate px-2 py-1.5 text-xs text-faint">{children}</div>;
}

export function MenuSeparator(): ReactNode {
  return <hr className="-mx-1 my-1" />;
}
