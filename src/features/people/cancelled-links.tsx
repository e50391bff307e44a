import type { ReactNode } from "react";
import { Notice } from "@/ui/notice";

/** Names those whose links stop working when the admin who made them stops being one. */
export function CancelledLinks({ emails }: { emails: string[] }): ReactNode {
  if (emails.length === 0) return null;
  return (
    <Notice tone="warning">
      This cancels the invitation and reset links that they made. Send new ones to {emails.join(", ")}.
    </Notice>
  );
}
