"use client";

import type { ReactNode } from "react";
import { SECOND } from "@/core/time";
import { formatNumber } from "@/core/values/format";
import { type Outputs, trpc } from "@/features/api/trpc";
import { Notice } from "@/ui/notice";
import { DateTime } from "@/ui/time/date-time";

type HoldUp = NonNullable<Outputs["mail"]["get"]["held_up"]>;

export function OwnMailHeldUp({ waiting, since, reason }: HoldUp): ReactNode {
  return (
    <Notice tone="warning">
      <p className="font-medium">Your mail is not getting through</p>
      <p>{reason}</p>
      <p>
        {waiting === 1 ? "One message is" : `${formatNumber(waiting)} messages are`} waiting, since{" "}
        <DateTime at={since} />. Debrief keeps trying, and sends {waiting === 1 ? "it" : "them"} when it can.
      </p>
    </Notice>
  );
}

/** For admins: whose mail is failing, invitations and resets included. */
export function HeldUpMail({ except }: { except?: string }): ReactNode {
  const { data } = trpc.mail.heldUp.useQuery(undefined, { staleTime: 0, refetchInterval: 10 * SECOND });
  const others = data?.mailboxes.filter(({ email }) => email !== except) ?? [];
  if (!data || others.length === 0) return null;
  const unlisted = data.total - data.mailboxes.length;

  return (
    <Notice tone="warning">
      <p className="font-medium">Mail to some people is not getting through. Debrief keeps trying.</p>
      {[...new Set(others.map(({ reason }) => reason))].map((reason) => (
        <p key={reason} className="mt-1">
          {others.flatMap((each) => (each.reason === reason ? each.email : [])).join(", ")}: {reason}
        </p>
      ))}
      {unlisted > 0 && <p className="mt-1">And {formatNumber(unlisted)} more.</p>}
    </Notice>
  );
}
