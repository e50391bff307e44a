import { type ReactNode, useState } from "react";
import { KINDS_ALERTED_BY_DEFAULT } from "@/core/attention/kinds";
import { type Format, isChat, likelyFormat } from "@/core/webhooks/format";
import { Form } from "@/ui/form";
import { FormActions, type Sending } from "@/ui/form-actions";
import { Segmented } from "@/ui/segmented";
import { TextField } from "@/ui/text-field";
import { Checkbox } from "@/ui/toggles";
import { AgentLimit } from "./agent-limit";
import { ChoiceFields, readChoices, type Webhook } from "./choices";
import { FORMAT_WORDS } from "./formats";

const FORMAT_OPTIONS = Object.entries(FORMAT_WORDS).map(([value, { label }]) => ({
  value: value as Format,
  label,
}));

type Fields = Omit<Webhook, "id" | "failing" | "stopped_at" | "created_at">;

interface WebhookFormProps {
  /** The one to edit. Its URL is not known here, and is given back empty unless a new one is typed. */
  webhook?: Webhook;
  submitLabel: string;
  saving: Sending;
  onSubmit: (fields: Fields) => void;
}

export function WebhookForm({ webhook, submitLabel, saving, onSubmit }: WebhookFormProps): ReactNode {
  const [format, setFormat] = useState(webhook?.format ?? "slack");
  const [agentNames, setAgentNames] = useState(webhook?.agent_names ?? null);
  const [chosenContent, setChosenContent] = useState(webhook?.with_content);
  const [lacksAgents, setLacksAgents] = useState(false);
  const withContent = chosenContent ?? isChat(format);

  function submit(field: (name: string) => string): void {
    setLacksAgents(agentNames?.length === 0);
    if (agentNames?.length === 0) return;
    onSubmit({
      url: field("url").trim(),
      format,
      agent_names: agentNames,
      with_content: withContent,
      replies: field("replies") !== "",
      ...readChoices(field),
    });
  }

  const error =
    lacksAgents && agentNames?.length === 0
      ? { message: "Choose at least one agent, or all agents." }
      : saving.error;
  return (
    <Form className="space-y-4" onSubmit={submit}>
      <TextField
        label={webhook ? "New URL" : "URL"}
        name="url"
        type="url"
        required={!webhook}
        autoComplete="off"
        placeholder={webhook ? "Leave empty to keep it" : FORMAT_WORDS[format].example}
        hint={FORMAT_WORDS[format].hint}
        onChange={({ target }) => setFormat(likelyFormat(target.value) ?? format)}
      />
      <Segmented label="Format" options={FORMAT_OPTIONS} value={format} onChange={setFormat} />
      <ChoiceFields
        attention_kinds={webhook?.attention_kinds ?? KINDS_ALERTED_BY_DEFAULT}
        report_types={webhook?.report_types ?? []}
      />
      <Checkbox
        label="Send reports with their content"
        hint="What changed, the numbers, and the first rows or paragraphs. Whoever can read the destination sees them."
        checked={withContent}
        onCheckedChange={(isOn) => setChosenContent(isOn === true)}
      />
      <Checkbox
        name="replies"
        label="Answers and notes"
        hint="What people write back to an agent"
        defaultChecked={webhook?.replies}
      />
      <AgentLimit names={agentNames} onChange={setAgentNames} />
      <FormActions sending={{ isPending: saving.isPending, error }}>{submitLabel}</FormActions>
    </Form>
  );
}
