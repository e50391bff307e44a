import clsx from "clsx";
import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import { CONTROL, Field, type FieldProps } from "./field";

/** Grows with its text. Ctrl+Enter or ⌘Enter presses its form's submit button, if there is one. */
export function TextArea({
  label,
  hideLabel,
  hint,
  error,
  className,
  ...input
}: FieldProps & ComponentProps<"textarea">): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <textarea
          rows={1}
          onKeyDown={submitOnShortcut}
          className={clsx(
            CONTROL,
            "field-sizing-content h-auto! max-h-60 min-h-8 resize-none px-2.5 py-1.25",
          )}
          {...control}
          {...input}
        />
      )}
    </Field>
  );
}

function submitOnShortcut({
  key,
  ctrlKey,
  metaKey,
  currentTarget,
}: KeyboardEvent<HTMLTextAreaElement>): void {
  if (key === "Enter" && (ctrlKey || metaKey))
    currentTarget.form?.querySelector<HTMLButtonElement>("[type=submit]")?.click();
}
