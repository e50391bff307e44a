"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { MINUTE } from "@/core/time";
import { countOf } from "@/core/values/format";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Code } from "@/ui/code-snippet";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Form } from "@/ui/form";
import { Section } from "@/ui/headings";
import { PendingState } from "@/ui/states";
import { TextField } from "@/ui/text-field";
import { useZone } from "@/ui/time/clock";
import { formatDateTime } from "@/ui/time/format";
import { toast } from "@/ui/toast";
import { formatBytes } from "./format-bytes";
import { NumbersRetention } from "./numbers-retention";

export function Retention(): ReactNode {
  // No event tells of another admin's change, or of the end of a pause.
  const query = trpc.admin.retention.useQuery(undefined, { staleTime: 0, refetchInterval: MINUTE });
  const zone = useZone();
  const pausedUntil = query.data?.paused_until;
  const when = pausedUntil
    ? `once deleting resumes, after ${formatDateTime(pausedUntil, zone)}`
    : "within the hour";
  return (
    <Section
      title="Retention"
      description="Older reports are deleted, unless they are pinned. Enter 0 to keep reports for ever."
    >
      {!query.data ? (
        <PendingState query={query} rows={1} rowClassName="h-14" />
      ) : (
        <>
          <RetentionForm
            key={query.data.days}
            days={query.data.days}
            isFixed={query.data.set_by_environment}
            when={when}
          />
          <NumbersRetention days={query.data.numbers_days} reportDays={query.data.days} when={when} />
        </>
      )}
    </Section>
  );
}

interface RetentionFormProps {
  days: number;
  isFixed: boolean;
  /** When the next sweep deletes what has expired, in words. */
  when: string;
}

function RetentionForm({ days: current, isFixed, when }: RetentionFormProps): ReactNode {
  const { admin, client } = trpc.useUtils();

  async function save(days: number): Promise<void> {
    await client.admin.setRetention.mutate({ days });
    await admin.retention.invalidate();
    toast(`Reports are kept for ${days === 0 ? "ever" : countOf(days, "day")}.`);
  }

  /** Saves a longer time at once. For a shorter one, it resolves to what would be lost. */
  const propose = useMutation({
    async mutationFn(days: number) {
      const isShorter = (days || Infinity) < (current || Infinity);
      if (isShorter) return { days, ...(await client.admin.previewRetention.query({ days })) };
      await save(days);
      return null;
    },
  });
  const loss = propose.data;

  return (
    <>
      <Form className="flex items-start gap-2" onSubmit={(field) => propose.mutate(Number(field("days")))}>
        <TextField
          label="Days to keep reports"
          name="days"
          type="number"
          min={0}
          max={36500}
          required
          disabled={isFixed}
          defaultValue={current}
          error={propose.error?.message}
          className="w-40"
        />
        {!isFixed && (
          <Button type="submit" busy={propose.isPending} className="mt-6.5">
            Save
          </Button>
        )}
      </Form>
      {isFixed && (
        <p className="mt-2 text-sm text-muted">
          <Code>DEBRIEF_RETENTION_DAYS</Code> sets this on the server.
        </p>
      )}
      {loss && (
        <ConfirmDialog
          open
          onOpenChange={propose.reset}
          title={`Keep reports for ${countOf(loss.days, "day")}?`}
          description={
            loss.reports === 0
              ? "This deletes no reports now. Each will go when it reaches that age."
              : `This deletes ${countOf(loss.reports, "report")} (${formatBytes(loss.bytes)}) ${when}, and cannot then be undone.`
          }
          confirmLabel={
            loss.reports === 0 ? "Shorten retention" : `Delete ${countOf(loss.reports, "report")}`
          }
          onConfirm={() => save(loss.days)}
        />
      )}
    </>
  );
}
