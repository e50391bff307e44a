"use client";

import { type ReactNode, useId } from "react";

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode }[];
  onChange: (value: Value) => void;
}

/** One choice among a few, all in sight. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentedProps<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className="inline-flex h-8 shrink-0 rounded-md bg-subtle p-0.5 print:hidden"
    >
      {options.map((option) => (
        <label
          key={option.value}
          className="relative flex items-center gap-1.5 rounded-[5px] border border-transparent px-2.5 text-sm font-medium whitespace-nowrap text-muted hover:text-ink has-checked:border-line-strong has-checked:bg-raised has-checked:text-ink has-checked:shadow-control"
        >
          <input
            type="radio"
            name={name}
            // In no form, so that a form around it neither sends nor resets it.
            form=""
            autoComplete="off"
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full cursor-pointer appearance-none rounded-[5px]"
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
