import Link from "next/link";
import { type ReactNode, useRef, useState } from "react";
import { describeCron } from "@/core/digest/weekly-time";
import { trpc } from "@/features/api/trpc";
import type { Webhook } from "@/features/webhooks/choices";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Section } from "@/ui/headings";
import { DateTime } from "@/ui/time/date-time";
import { RelativeTime } from "@/ui/time/relative-time";
import { toastFailure } from "@/ui/toast-failure";
import { DigestDialog } from "./digest-dialog";
import type { Digest, Mail } from "./types";

interface DigestSectionProps {
  digest: Digest | null;
  mail: Mail;
  chats: Webhook[];
}

export function DigestSection({ digest, mail, chats }: DigestSectionProps): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const utils = trpc.useUtils();
  const outcome = { onSuccess: () => utils.digest.invalidate(), onError: toastFailure };
  const turnOff = trpc.digest.set.useMutation(outcome);
  const sendNow = trpc.digest.sendNow.useMutation(outcome);
  const hasDestination = mail.available || chats.length > 0;

  return (
    <Section
      title="Digest"
      description="What needs you and what moved since your last digest. It is skipped when there is nothing to say."
    >
      <Card className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
        <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
          {digest ? (
            <DigestSummary digest={digest} mail={mail} chats={chats} />
          ) : (
            <>
              <p className="font-medium">Off</p>
              {!hasDestination && (
                <p className="text-sm text-muted">
                  It needs somewhere to go. Turn on mail, or{" "}
                  <Link href="/settings/webhooks" className="underline">
                    add a chat webhook
                  </Link>
                  .
                </p>
              )}
            </>
          )}
        </div>
        <div className="flex gap-1.5">
          {digest && (
            <Button size="sm" busy={sendNow.isPending} onClick={() => sendNow.mutate()}>
              Send now
            </Button>
          )}
          {hasDestination && (
            <Button
              ref={editButton}
              size="sm"
              variant={digest ? undefined : "primary"}
              onClick={() => setEditing(true)}
            >
              {digest ? "Change" : "Set up a digest"}
            </Button>
          )}
          {digest && (
            <Button
              size="sm"
              variant="ghost"
              busy={turnOff.isPending}
              onClick={() => turnOff.mutate({ off: true }, { onSuccess: () => editButton.current?.focus() })}
            >
              Turn off
            </Button>
          )}
        </div>
      </Card>
      {isEditing && (
        <DigestDialog digest={digest} mail={mail} chats={chats} onClose={() => setEditing(false)} />
      )}
    </Section>
  );
}

function DigestSummary({ digest, mail, chats }: DigestSectionProps & { digest: Digest }): ReactNode {
  const { cron, timezone, webhook_id, next_at, last } = digest;
  const chat = chats.find(({ id }) => id === webhook_id);
  const obstacle = webhook_id
    ? chat?.stopped_at && "It cannot be sent, because that webhook has stopped."
    : !mail.available && "It cannot be sent while mail is off on this server.";

  return (
    <>
      <p className="font-medium">
        {describeCron(cron)} <span className="font-normal text-muted">{timezone.replaceAll("_", " ")}</span>
      </p>
      <p className="text-sm text-muted">
        To {webhook_id ? (chat?.url ?? "a chat") : mail.address}.{" "}
        {obstacle ? (
          <span className="text-danger">{obstacle}</span>
        ) : (
          <>
            The next is due <DateTime at={next_at} />.
          </>
        )}
      </p>
      <p role="status" className="text-sm text-muted">
        {last && !obstacle && <LastDigest {...last} />}
      </p>
    </>
  );
}

function LastDigest({ status, last_result, created_at }: NonNullable<Digest["last"]>): ReactNode {
  const when = <RelativeTime at={created_at} />;
  if (status === "delivered") return <>The last was sent {when}.</>;
  if (status === "skipped") return <>The last was skipped {when}: there was nothing to say.</>;
  if (status === "pending")
    return last_result ? "One could not be sent yet, and will be tried again." : "Sending…";
  return `The last could not be sent, so the next covers its time too. ${last_result ?? ""}`;
}
