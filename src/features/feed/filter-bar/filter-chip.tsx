import clsx from "clsx";
import { ChevronDown, X } from "lucide-react";
import { type ReactElement, type ReactNode, useRef } from "react";
import { Popover } from "@/ui/popover";

interface FilterChipProps {
  label: string;
  /** What is chosen, if anything. */
  value: ReactNode;
  onClear: () => void;
  /** The choices, which ask the server for nothing until it is opened. */
  children?: ReactNode;
}

export function FilterChip({ label, value, onClear, children }: FilterChipProps): ReactNode {
  const trigger = useRef<HTMLButtonElement>(null);
  function clear(): void {
    trigger.current?.focus();
    onClear();
  }
  return (
    <div
      className={clsx(
        "flex h-8 min-w-0 rounded-md border text-sm",
        value
          ? "max-w-64 shrink-0 border-accent/25 bg-accent-soft text-accent"
          : "shrink-0 text-muted hover:bg-subtle hover:text-ink",
      )}
    >
      <ChipPanel
        label={label}
        trigger={
          <button
            type="button"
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
          </button>
        }
      >
        {children}
      </ChipPanel>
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
  );
}

interface ChipPanelProps {
  label: string;
  trigger: ReactElement;
  children: ReactNode;
}

/** What opens under a chip. */
export function ChipPanel(props: ChipPanelProps): ReactNode {
  return <Popover {...props} align="start" className="w-88 max-w-full sm:w-76" />;
}
