import type { ReactNode } from "react";
import { ATTENTION_KINDS } from "@/core/attention/kinds";
import type { Outputs } from "@/features/api/trpc";
import { KINDS } from "@/features/attention/kinds";
import { TextField } from "@/ui/text-field";
import { Checkbox } from "@/ui/toggles";

export type Webhook = Outputs["webhooks"]["list"]["webhooks"][number];
type Choices = Pick<Webhook, "attention_kinds" | "report_types">;

/** What a webhook hears of. `readChoices` reads the form that holds these. */
export function ChoiceFields({ attention_kinds, report_types }: Choices): ReactNode {
  return (
    <>
      <fieldset className="space-y-2">
        <legend className="mb-2 text-sm font-medium">Attention items</legend>
        {ATTENTION_KINDS.map((kind) => (
          <Checkbox
            key={kind}
            name={kind}
            label={KINDS[kind].label}
            hint={KINDS[kind].meaning}
            defaultChecked={attention_kinds.includes(kind)}
          />
        ))}
      </fieldset>
      <TextField
        label="New reports"
        name="report_types"
        defaultValue={report_types.join(", ")}
        placeholder="None"
        autoComplete="off"
        hint="Types to send as they arrive: scout.leads, ops.* or * for all."
      />
    </>
  );
}

export function readChoices(field: (name: string) => string): Choices {
  return {
    attention_kinds: ATTENTION_KINDS.filter((kind) => field(kind) !== ""),
    report_types: field("report_types")
      .split(/[\s,]+/)
      .filter(Boolean),
  };
}

export function describeChoices({ attention_kinds, report_types, ...webhook }: Webhook): string {
  const reports = report_types.includes("*") ? "every new report" : `new ${report_types.join(", ")} reports`;
  const parts = [
    attention_kinds.map((kind) => KINDS[kind].label).join(", "),
    report_types.length > 0 && reports + (webhook.with_content ? ", with content" : ""),
    webhook.replies && "answers and notes",
  ].filter(Boolean);
  if (parts.length === 0) return "Hears of nothing";
  const only = webhook.agent_names && `only from ${webhook.agent_names.join(", ") || "no agent"}`;
  return [...parts, only].filter(Boolean).join(" · ");
}
