import type { ReactNode } from "react";
import { ShownOnce } from "@/features/settings/shown-once";
import { Code } from "@/ui/code-snippet";
import { Notice } from "@/ui/notice";

const THIS_MACHINE = /^(?:localhost|127\.[\d.]+|\[::1\])$/;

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
      description="It lets whoever opens it into their account, and works once within three days."
      secret={url}
      label="link"
      onDone={onDone}
    >
      {THIS_MACHINE.test(new URL(url).hostname) && (
        <Notice tone="warning" className="mt-3">
          This address works only on the server itself. For a link that others can open, serve Debrief where
          they reach it, and set <Code>DEBRIEF_PUBLIC_URL</Code>.
        </Notice>
      )}
    </ShownOnce>
  );
}
