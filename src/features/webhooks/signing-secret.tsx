import type { ReactNode } from "react";
import { ShownOnce } from "@/features/settings/shown-once";

export function SigningSecret(props: { secret: string; onDone: () => void }): ReactNode {
  return (
    <ShownOnce
      title="Signing secret"
      label="signing secret"
      description="Your receiver checks each delivery with this."
      {...props}
    />
  );
}
