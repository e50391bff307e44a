import type { ReactNode } from "react";
import { ShownOnce } from "@/features/settings/shown-once";

const RESET =
  " Using it signs them out and revokes their personal keys. Their agents' keys, connectors and webhooks go on: after a takeover, deactivate and reactivate them first.";

export function OneTimeLink({
  email,
  url,
  isReset,
  onDone,
}: {
  email: string;
  url: string;
  isReset?: boolean;
  onDone: () => void;
}): ReactNode {
  return (
    <ShownOnce
      title={`Send this link to ${email}`}
      description={`It lets whoever opens it set the password, and works once within three days.${isReset ? RESET : ""}`}
      secret={url}
      label="link"
      onDone={onDone}
    />
  );
}
