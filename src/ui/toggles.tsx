"use client";

import { Check } from "lucide-react";
import { Checkbox as CheckboxPrimitive, Switch as SwitchPrimitive } from "radix-ui";
import { type ReactNode, useId } from "react";

interface Caption {
  label: string;
  hint?: ReactNode;
}

function ToggleCaption({ id, label, hint }: Caption & { id: string }): ReactNode {
  return (
    <div className="min-w-0 text-sm">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <p id={`${id}-hint`} className="text-faint">
        {hint}
      </p>
    </div>
  );
}

export function Checkbox({ label, hint, ...props }: Caption & CheckboxPrimitive.CheckboxProps): ReactNode {
  const id = useId();
  return (
    <div className="relative flex items-start gap-2.5">
      <CheckboxPrimitive.Root
        id={id}
        aria-describedby={`${id}-hint`}
        className="mt-0.5 grid size-4 shrink-0 place-content-center rounded-sm border border-faint bg-raised text-white disabled:opacity-60 aria-checked:border-accent-solid aria-checked:bg-accent-solid"
        {...props}
      >
        <CheckboxPrimitive.Indicator>
          <Check className="size-3 stroke-3" />
        </CheckboxPrimitive.Indicator>
      </CheckboxPrimitive.Root>
      <ToggleCaption id={id} label={label} hint={hint} />
    </div>
  );
}

export function Switch({ label, hint, ...props }: Caption & SwitchPrimitive.SwitchProps): ReactNode {
  const id = useId();
  return (
    <div className="relative flex items-start justify-between gap-4">
      <ToggleCaption id={id} label={label} hint={hint} />
      <SwitchPrimitive.Root
        id={id}
        aria-describedby={`${id}-hint`}
        className="h-5 w-9 shrink-0 rounded-full bg-line-strong p-0.5 transition-colors disabled:opacity-60 aria-checked:bg-accent-solid"
        {...props}
      >
        <SwitchPrimitive.Thumb className="block size-4 rounded-full bg-white shadow-control transition-transform data-[state=checked]:translate-x-4" />
      </SwitchPrimitive.Root>
    </div>
  );
}
