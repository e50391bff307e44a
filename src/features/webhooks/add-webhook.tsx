import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { Dialog } from "@/ui/dialog";
import { SigningSecret } from "./signing-secret";
import { WebhookForm } from "./webhook-form";

export function AddWebhook({ onClose }: { onClose: () => void }): ReactNode {
  const utils = trpc.useUtils();
  const create = trpc.webhooks.create.useMutation({
    async onSuccess(_, sent) {
      await utils.webhooks.list.invalidate();
      // A chat checks no signature, so its secret is of no use to anyone.
      if (sent.format !== "json") onClose();
    },
  });

  if (create.data) return <SigningSecret secret={create.data.secret} onDone={onClose} />;
  return (
    <Dialog open title="Add a webhook" onOpenChange={onClose}>
      <WebhookForm submitLabel="Add webhook" saving={create} onSubmit={create.mutate} />
    </Dialog>
  );
}
