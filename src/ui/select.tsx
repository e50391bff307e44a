import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { CONTROL, Field, type FieldProps } from "./field";

/** The browser's own select, which phones and screen readers handle best. Its children are `<option>`s. */
export function Select({
  label,
  hideLabel,
  hint,
  error,
  className,
  ...select
}: FieldProps & ComponentProps<"select">): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <div className="relative">
          <select
            className={clsx(CONTROL, "appearance-none truncate pr-7 pl-2.5")}
            {...control}
            {...select}
          />
          <ChevronDown className="pointer-events-none absolute top-2 right-2 text-faint" />
        </div>
      )}
    </Field>
  );
}
