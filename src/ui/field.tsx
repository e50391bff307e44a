import clsx from "clsx";
import { type ReactNode, useId } from "react";

/** The box shared by inputs and selects. Phones zoom in on a control whose text is under 16 px. */
export const CONTROL =
  "h-8 w-full min-w-0 rounded-md border border-line-strong bg-raised text-lg text-ink shadow-control placeholder:text-faint focus-visible:-outline-offset-1 disabled:bg-subtle disabled:text-muted aria-invalid:border-danger sm:text-sm";

export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
}

interface ControlProps {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

/** Ties a label, and a hint or an error, to the control that `children` renders. */
export function Field({
  label,
  hideLabel,
  hint,
  error,
  className,
  children,
}: FieldProps & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  const note = error || hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={clsx("relative flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "text-sm font-medium"}>
        {label}
      </label>
      {children({ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined })}
      {note && (
        <p
          id={noteId}
          role={error ? "alert" : undefined}
          className={clsx("text-sm", error ? "text-danger" : "text-faint")}
        >
          {note}
        </p>
      )}
    </div>
  );
}
