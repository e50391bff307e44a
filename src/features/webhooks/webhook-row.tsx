import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { trpc } from "@/features/api/trpc";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Dialog, DialogActions } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { Menu, MenuItem } from "@/ui/menu";
import { Notice } from "@/ui/notice";
import { toastFailure } from "@/ui/toast-failure";
import { ChoiceFields, describeChoices, readChoices, type Webhook } from "./choices";
import { DeliveryLog } from "./delivery-log";

export function WebhookRow({ webhook }: { webhook: Webhook }): ReactNode {
  const { id, url } = webhook;
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const close = (): void => setDialog(null);
  const utils = trpc.useUtils();
  const refresh = (): Promise<void> => utils.webhooks.invalidate();

  const update = trpc.webhooks.update.useMutation({ onSuccess: () => refresh().then(close) });
  const test = trpc.webhooks.test.useMutation({
    onSuccess: ({ delivered, result }) =>
      delivered
        ? toast.success("The test arrived")
        : toast.error("The test did not arrive", { description: result }),
    onError: toastFailure,
    onSettled: refresh,
  });

  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium">{url}</span>
          <Badge>{webhook.format === "slack" ? "Slack" : "JSON"}</Badge>
          {webhook.failing && <Badge tone="danger">Failing</Badge>}
        </p>
        <p className="text-sm wrap-anywhere text-muted">{describeChoices(webhook)}</p>
      </div>
      <div className="flex gap-1.5">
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
          <MenuItem danger onSelect={() => setDialog("delete")}>
            <Trash2 /> Delete
          </MenuItem>
        </Menu>
      </div>

      <Dialog title="Edit the webhook" description={url} open={dialog === "edit"} onOpenChange={close}>
        <Form className="space-y-4" onSubmit={(field) => update.mutate({ id, ...readChoices(field) })}>
          <ChoiceFields {...webhook} />
          {update.error && <Notice tone="danger">{update.error.message}</Notice>}
          <DialogActions>
            <Button type="submit" variant="primary" busy={update.isPending}>
              Save
            </Button>
          </DialogActions>
        </Form>
      </Dialog>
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
