import { type ReactNode, useState } from "react";
import { KINDS_ALERTED_BY_DEFAULT } from "@/core/attention/kinds";
import { trpc } from "@/features/api/trpc";
import { ShownOnce } from "@/features/settings/shown-once";
import { Button } from "@/ui/button";
import { Dialog, DialogActions } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { Segmented } from "@/ui/segmented";
import { TextField } from "@/ui/text-field";
import { ChoiceFields, readChoices, type Webhook } from "./choices";

const FORMATS = [
  { value: "slack", label: "Slack" },
  { value: "json", label: "Signed JSON" },
] as const;

export function AddWebhook({ onClose }: { onClose: () => void }): ReactNode {
  const [format, setFormat] = useState<Webhook["format"]>("slack");
  const utils = trpc.useUtils();
  const create = trpc.webhooks.create.useMutation({
    async onSuccess(_, sent) {
      await utils.webhooks.list.invalidate();
      // Slack checks no signature, so its secret is of no use to anyone.
      if (sent.format === "slack") onClose();
    },
  });

  if (create.data) {
    const description = "Your receiver checks each delivery with this.";
    return (
      <ShownOnce
        title="Signing secret"
        label="signing secret"
        description={description}
        secret={create.data.secret}
        onDone={onClose}
      />
    );
  }

  return (
    <Dialog open title="Add a webhook" onOpenChange={onClose}>
      <Form
        className="space-y-4"
        onSubmit={(field) => create.mutate({ url: field("url").trim(), format, ...readChoices(field) })}
      >
        <Segmented label="Format" options={FORMATS} value={format} onChange={setFormat} />
        <TextField
          label="URL"
          name="url"
          type="url"
          required
          autoComplete="off"
          placeholder={
            format === "slack" ? "https://hooks.slack.com/services/…" : "https://example.com/debrief"
          }
          hint={
            format === "slack"
              ? "The address of a Slack incoming webhook."
              : "Gets a POST signed as Standard Webhooks describes."
          }
        />
        <ChoiceFields attention_kinds={KINDS_ALERTED_BY_DEFAULT} report_types={[]} />
        {create.error && <Notice tone="danger">{create.error.message}</Notice>}
        <DialogActions>
          <Button type="submit" variant="primary" busy={create.isPending}>
            Add webhook
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
