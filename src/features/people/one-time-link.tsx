import type { ReactNode } from "react";
import { ShownOnce } from "@/features/settings/shown-once";

export function OneTimeLink({
  email,
  url,
  onDone,
}: {
  email: string;
  url: string;
  onDone: () => void;
}): ReactNode {
  return (
    <ShownOnce
      title={`Send this link to ${email}`}
      description="It lets whoever opens it set the password, and works once within three days."
      secret={url}
      label="link"
      onDone={onDone}
    />
  );
}
