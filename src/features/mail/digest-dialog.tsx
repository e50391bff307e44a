import { ToggleGroup } from "radix-ui";
import { type ReactNode, useState } from "react";
import { fromCron, toCron, WEEKDAYS } from "@/core/digest/weekly-time";
import { trpc } from "@/features/api/trpc";
import type { Webhook } from "@/features/webhooks/choices";
import { Dialog } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { FormActions } from "@/ui/form-actions";
import { Notice } from "@/ui/notice";
import { Select } from "@/ui/select";
import { TextField } from "@/ui/text-field";
import { ZoneSelect } from "@/ui/time/zone-select";
import type { Digest, Mail } from "./types";

const WEEKDAY_MORNINGS = { time: "08:00", days: [1, 2, 3, 4, 5] };

interface DigestDialogProps {
  digest: Digest | null;
  mail: Mail;
  chats: Webhook[];
  onClose: () => void;
}

export function DigestDialog({ digest, mail, chats, onClose }: DigestDialogProps): ReactNode {
  const weekly = digest ? fromCron(digest.cron) : undefined;
  const start = weekly ?? WEEKDAY_MORNINGS;
  const [days, setDays] = useState(start.days);
  const utils = trpc.useUtils();
  const save = trpc.digest.set.useMutation({ onSuccess: () => utils.digest.invalidate().then(onClose) });

  function submit(field: (name: string) => string): void {
    if (days.length === 0) return;
    const cron = toCron({ time: field("time"), days });
    save.mutate({ cron, timezone: field("timezone"), webhook_id: field("to") || null });
  }

  return (
    <Dialog open onOpenChange={onClose} title="Your digest">
      <Form className="space-y-4" onSubmit={submit}>
        {digest && !weekly && (
          <Notice>Saving replaces the schedule {digest.cron}, which was set through the API.</Notice>
        )}
        <DayPicker days={days} onChange={setDays} />
        <div className="grid gap-4 sm:grid-cols-[8.5rem_1fr]">
          <TextField label="Time" name="time" type="time" required defaultValue={start.time} />
          <ZoneSelect timezone={digest?.timezone} />
        </div>
        <Select
          label="Send to"
          name="to"
          defaultValue={digest?.webhook_id ?? undefined}
          hint={
            chats.length > 0 &&
            "Everyone in a chat's channel can read it. A webhook that is limited to some agents gets only those."
          }
        >
          {mail.available && <option value="">{mail.address}</option>}
          {chats.map(({ id, url }) => (
            <option key={id} value={id}>
              {url}
            </option>
          ))}
        </Select>
        <FormActions sending={save}>Save</FormActions>
      </Form>
    </Dialog>
  );
}

function DayPicker({ days, onChange }: { days: number[]; onChange: (days: number[]) => void }): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="text-sm font-medium">Days</legend>
      <ToggleGroup.Root
        type="multiple"
        aria-label="Days of the week"
        value={days.map(String)}
        onValueChange={(chosen) => onChange(chosen.map(Number).sort())}
        className="grid grid-cols-7 gap-1"
      >
        {WEEKDAYS.map((name, index) => (
          <ToggleGroup.Item
            key={name}
            value={String(index + 1)}
            aria-label={name}
            className="h-8 rounded-md border border-line-strong bg-raised text-sm font-medium text-muted aria-pressed:border-accent-solid aria-pressed:bg-accent-solid aria-pressed:text-white"
          >
            {name.slice(0, 3)}
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
      {days.length === 0 && (
        <p role="alert" className="text-sm text-danger">
          Choose at least one day.
        </p>
      )}
    </fieldset>
  );
}
