import clsx from "clsx";
import { type LucideIcon, Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { CONTROL, Field, type FieldProps } from "./field";

type TextFieldProps = FieldProps & ComponentProps<"input"> & { icon?: LucideIcon };

export function TextField({
  label,
  hideLabel,
  hint,
  error,
  className,
  icon: Icon,
  ...input
}: TextFieldProps): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <div className="relative">
          {Icon && <Icon className="pointer-events-none absolute top-2 left-2.5 text-faint" />}
          <input
            className={clsx(
              CONTROL,
              "pr-2.5 read-only:bg-subtle read-only:text-muted",
              Icon ? "pl-8" : "pl-2.5",
            )}
            {...control}
            {...input}
          />
        </div>
      )}
    </Field>
  );
}

/** Narrows what is shown below it. Its label is for screen readers, and is its placeholder by default. */
export function SearchField(props: TextFieldProps & { label: string }): ReactNode {
  return <TextField hideLabel type="search" icon={Search} placeholder={props.label} {...props} />;
}
