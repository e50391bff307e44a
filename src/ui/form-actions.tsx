import type { ReactNode } from "react";
import { Button } from "./button";
import { DialogActions } from "./dialog";
import { Notice } from "./notice";

export interface Sending {
  isPending: boolean;
  error?: { message: string } | null;
}

interface FormActionsProps {
  /** The mutation that the form starts. */
  sending: Sending;
  disabled?: boolean;
  /** The submit button's label. */
  children: ReactNode;
}

/** The end of a form in a dialog: why it was refused, Cancel, and the button that submits it. */
export function FormActions({
  sending: { isPending, error },
  disabled,
  children,
}: FormActionsProps): ReactNode {
  return (
    <>
      {error && <Notice tone="danger">{error.message}</Notice>}
      <DialogActions>
        <Button type="submit" variant="primary" busy={isPending} disabled={disabled}>
          {children}
        </Button>
      </DialogActions>
    </>
  );
}
