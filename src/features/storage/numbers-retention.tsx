import { type ReactNode, useState } from "react";
import { countOf } from "@/core/values/format";
import { trpc } from "@/features/api/trpc";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Select } from "@/ui/select";
import { toast } from "@/ui/toast";
import { toastFailure } from "@/ui/toast-failure";

/** In days: 0 is for ever, and null only as long as reports. */
type Days = number | null;

const CHOICES: Days[] = [null, 365, 730, 1825, 3650, 0];

function nameOf(days: Days): string {
  if (days === null) return "as long as their reports";
  if (days === 0) return "for ever";
  return `for ${days % 365 === 0 ? countOf(days / 365, "year") : countOf(days, "day")}`;
}

/** How long a series' numbers are kept once its reports have expired. */
export function NumbersRetention({
  days: current,
  reportDays,
  when,
}: {
  days: Days;
  reportDays: number;
  /** When the next sweep deletes what has expired, in words. */
  when: string;
}): ReactNode {
  const { admin, client } = trpc.useUtils();
  const [shorter, setShorter] = useState<{ days: Days }>();
  const lengthOf = (days: Days): number => (days === 0 ? Infinity : (days ?? 0));

  async function save(days: Days): Promise<void> {
    await client.admin.setRetention.mutate({ numbers_days: days });
    await admin.retention.invalidate();
    toast(`Numbers are kept ${nameOf(days)}.`);
  }

  function choose(days: Days): void {
    if (reportDays > 0 && lengthOf(days) < lengthOf(current)) setShorter({ days });
    else save(days).catch(toastFailure);
  }

  return (
    <div className="mt-5">
      <Select
        label="Keep numbers"
        className="w-56"
        value={String(current)}
        onChange={({ target }) => choose(JSON.parse(target.value) as Days)}
      >
        {[...new Set([...CHOICES, current])].map((days) => (
          <option key={String(days)} value={String(days)}>
            {nameOf(days)}
          </option>
        ))}
      </Select>
      <p className="mt-2 text-sm text-muted">
        Trends and totals can go on after reports expire. Each day’s figures are kept, with no text and no
        rows.
      </p>
      {shorter && (
        <ConfirmDialog
          open
          onOpenChange={() => setShorter(undefined)}
          title={`Keep numbers ${nameOf(shorter.days)}?`}
          description={`Older numbers leave trends and totals ${when}, and cannot be brought back.`}
          confirmLabel="Delete older numbers"
          onConfirm={() => save(shorter.days)}
        />
      )}
    </div>
  );
}
