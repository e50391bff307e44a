"use client";

import type { ReactNode } from "react";

interface FormProps {
  /** `field` gives what was entered under a name. */
  onSubmit: (field: (name: string) => string) => void;
  className?: string;
  children: ReactNode;
}

/**
 * React replays an action that was submitted before the page's scripts arrived, where a plain form would put
 * its fields in the URL. It also empties the form afterwards, which would lose what a refused person typed.
 */
export function Form({ onSubmit, className, children }: FormProps): ReactNode {
  return (
    <form
      action={(fields) => onSubmit((name) => String(fields.get(name) ?? ""))}
      ref={(form) => form?.addEventListener("reset", keepFields, { capture: true })}
      className={className}
    >
      {children}
    </form>
  );
}

function keepFields(reset: Event): void {
  reset.preventDefault();
  // Radix's checkboxes reset themselves even when the event is cancelled.
  reset.stopImmediatePropagation();
}
