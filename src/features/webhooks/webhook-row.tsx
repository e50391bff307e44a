import { Ellipsis, KeyRound, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Dialog } from "@/ui/dialog";
import { Menu, MenuItem } from "@/ui/menu";
import { RelativeTime } from "@/ui/time/relative-time";
import { toast } from "@/ui/toast";
import { toastFailure } from "@/ui/toast-failure";
import { describeChoices, type Webhook } from "./choices";
import { DeliveryLog } from "./delivery-log";
import { FORMAT_WORDS } from "./formats";
import { SigningSecret } from "./signing-secret";
import { WebhookForm } from "./webhook-form";

export function WebhookRow({ webhook }: { webhook: Webhook }): ReactNode {
  const { id, url, format, stopped_at } = webhook;
  const [dialog, setDialog] = useState<"edit" | "secret" | "delete" | null>(null);
  const [secret, setSecret] = useState<string>();
  const utils = trpc.useUtils();
  const refresh = (): Promise<void> => utils.webhooks.invalidate();

  const update = trpc.webhooks.update.useMutation({ onSuccess: () => refresh().then(() => setDialog(null)) });
  const resume = trpc.webhooks.resume.useMutation({ onError: toastFailure, onSettled: refresh });
  const test = trpc.webhooks.test.useMutation({
    onSuccess: ({ delivered, result }) =>
      delivered
        ? toast.success("The test arrived")
        : toast.error("The test did not arrive", { description: result }),
    onError: toastFailure,
    onSettled: refresh,
  });

  function close(): void {
    setDialog(null);
    update.reset();
  }

  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium">{url}</span>
          <Badge>{FORMAT_WORDS[format].label}</Badge>
          {(stopped_at || webhook.failing) && (
            <Badge tone="danger">{stopped_at ? "Stopped" : "Failing"}</Badge>
          )}
        </p>
        <p className="text-sm wrap-anywhere text-muted">{describeChoices(webhook)}</p>
        {stopped_at && (
          <p className="text-sm text-danger">
            Its receiver answered 410 Gone <RelativeTime at={stopped_at} />, so nothing is sent. Give it a new
            URL, or resume it.
          </p>
        )}
      </div>
      <div className="flex gap-1.5">
        {stopped_at && (
          <Button size="sm" busy={resume.isPending} onClick={() => resume.mutate({ id })}>
            Resume
          </Button>
        )}
        <Button size="sm" busy={test.isPending} onClick={() => test.mutate({ id })}>
          Send a test
        </Button>
        <Dialog wide title="Deliveries" description={url} trigger={<Button size="sm">Deliveries</Button>}>
          <DeliveryLog webhookId={id} />
        </Dialog>
        <Menu
          trigger={
            <Button size="sm" variant="ghost" aria-label={`More actions for ${url}`}>
              <Ellipsis />
            </Button>
          }
        >
          <MenuItem onSelect={() => setDialog("edit")}>
            <Pencil /> Edit
          </MenuItem>
          {format === "json" && (
            <MenuItem onSelect={() => setDialog("secret")}>
              <KeyRound /> Replace the secret
            </MenuItem>
          )}
          <MenuItem danger onSelect={() => setDialog("delete")}>
            <Trash2 /> Delete
          </MenuItem>
        </Menu>
      </div>

      <Dialog title="Edit the webhook" description={url} open={dialog === "edit"} onOpenChange={close}>
        <WebhookForm
          webhook={webhook}
          submitLabel="Save"
          saving={update}
          onSubmit={(fields) => update.mutate({ id, ...fields, url: fields.url || undefined })}
        />
      </Dialog>
      <ConfirmDialog
        title="Replace the signing secret?"
        description="The old one stops working at once. Deliveries that your receiver refuses until it has the new one are retried for a day."
        confirmLabel="Replace secret"
        open={dialog === "secret"}
        onOpenChange={close}
        onConfirm={async () => setSecret((await utils.client.webhooks.replaceSecret.mutate({ id })).secret)}
      />
      {secret && <SigningSecret secret={secret} onDone={() => setSecret(undefined)} />}
      <ConfirmDialog
        title="Delete this webhook?"
        description={`Nothing more goes to ${url}, not even what is still waiting.`}
        confirmLabel="Delete webhook"
        open={dialog === "delete"}
        onOpenChange={close}
        onConfirm={() => utils.client.webhooks.delete.mutate({ id }).then(refresh)}
      />
    </li>
  );
}
