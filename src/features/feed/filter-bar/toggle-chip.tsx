import clsx from "clsx";
import type { ReactNode } from "react";

interface ToggleChipProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function ToggleChip({ label, isOn, onChange }: ToggleChipProps): ReactNode {
  return (
    <button
      aria-pressed={isOn}
      onClick={() => onChange(!isOn)}
      className={clsx(
        "h-8 shrink-0 rounded-md border px-2.5 text-sm",
        isOn ? "border-accent/25 bg-accent-soft text-accent" : "text-muted hover:bg-subtle hover:text-ink",
      )}
    >
      {label}
    </button>
  );
}
