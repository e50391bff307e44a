import type { ComponentProps, ReactNode } from "react";
import { PASSWORD_LENGTH } from "@/core/people";
import { TextField } from "@/ui/text-field";

export function NewPasswordField(props: ComponentProps<typeof TextField>): ReactNode {
  return (
    <TextField
      type="password"
      autoComplete="new-password"
      required
      minLength={PASSWORD_LENGTH.min}
      hint={`At least ${PASSWORD_LENGTH.min} characters.`}
      {...props}
    />
  );
}
