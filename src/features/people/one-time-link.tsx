import type { ReactNode } from "react";
import { LocalAddressNotice } from "@/features/settings/local-address-notice";
import { ShownOnce } from "@/features/settings/shown-once";

interface OneTimeLinkProps {
  email: string;
  url: string;
  /** Whether they are being mailed a link of their own. */
  mailed?: boolean;
  onDone: () => void;
}

export function OneTimeLink({ email, url, mailed, onDone }: OneTimeLinkProps): ReactNode {
  return (
    <ShownOnce
      title={mailed ? `An invitation is on its way to ${email}` : `Send this link to ${email}`}
      description={`${mailed ? "You can also send them this link yourself. " : ""}It lets whoever opens it into their account, and works once within three days.`}
      secret={url}
      label="link"
      onDone={onDone}
    >
      <LocalAddressNotice url={url}>This address works only on the server itself.</LocalAddressNotice>
    </ShownOnce>
  );
}
