import clsx from "clsx";
import { ChevronDown, X } from "lucide-react";
import { Popover } from "radix-ui";
import { createContext, type ReactNode, useRef, useState } from "react";

interface FilterChipProps {
  label: string;
  /** What is chosen, if anything. */
  value: ReactNode;
  onClear: () => void;
  /** The choices, which ask the server for nothing until it is opened. */
  children?: ReactNode;
}

/** Closes the chip that the choices are in. */
export const CloseChip = createContext((): void => undefined);

export function FilterChip({ label, value, onClear, children }: FilterChipProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  function clear(): void {
    trigger.current?.focus();
    onClear();
  }
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <div
        className={clsx(
          "flex h-8 min-w-0 rounded-md border text-sm",
          value
            ? "max-w-64 shrink-0 border-accent/25 bg-accent-soft text-accent"
            : "shrink-0 text-muted hover:bg-subtle hover:text-ink",
        )}
      >
        <Popover.Trigger
          ref={trigger}
          disabled={!children}
          className={clsx("flex min-w-0 items-center gap-1 rounded-md pl-2.5", !value && "pr-1.5")}
        >
          {value ? <span className="sr-only">{label}: </span> : label}
          {value ? (
            <span className="truncate font-medium">{value}</span>
          ) : (
            <ChevronDown className="size-3.5! text-faint" />
          )}
        </Popover.Trigger>
        {value && (
          <button
            aria-label={`Clear ${label.toLowerCase()}`}
            onClick={clear}
            className="rounded-md px-1.5 hover:text-ink"
          >
            <X className="size-3.5!" />
          </button>
        )}
      </div>
      <ChipPanel label={label}>
        <CloseChip value={() => setOpen(false)}>{children}</CloseChip>
      </ChipPanel>
    </Popover.Root>
  );
}

/** What opens under a chip. */
export function ChipPanel({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Popover.Portal>
      <Popover.Content
        aria-label={label}
        align="start"
        sideOffset={6}
        collisionPadding={8}
        className="z-40 w-88 sm:w-76 max-w-(--radix-popover-content-available-width) overflow-hidden rounded-lg border bg-raised shadow-overlay outline-none"
      >
        {children}
      </Popover.Content>
    </Popover.Portal>
  );
}
