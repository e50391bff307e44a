"use client";

import { Link } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { LINK_DAYS, LINK_LABEL_LENGTH } from "@/core/public-links";
import { countOf } from "@/core/values/format";
import { trpc } from "@/features/api/trpc";
import { ShownOnce } from "@/features/settings/shown-once";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { Select } from "@/ui/select";
import { TextField } from "@/ui/text-field";

const DAYS = [1, 7, LINK_DAYS.usual, 90, LINK_DAYS.most];

/** Makes a link to a report or, without one, to the person's wall. */
export function NewLink({ reportId }: { reportId?: string }): ReactNode {
  const { links } = trpc.useUtils();
  const [label, setLabel] = useState("");
  const labelField = useRef<HTMLInputElement>(null);
  const onSuccess = (): void => {
    setLabel("");
    // The dialog gives focus back to where it was, and the busy button has dropped it.
    labelField.current?.focus();
    void links.list.invalidate();
  };
  const toReport = trpc.links.create.useMutation({ onSuccess });
  const toWall = trpc.links.createWall.useMutation({ onSuccess });
  const { data, error, isPending, reset } = reportId ? toReport : toWall;

  function create(days: string): void {
    const terms = { label, expires_in_days: days ? Number(days) : undefined };
    if (reportId) toReport.mutate({ id: reportId, ...terms });
    else toWall.mutate(terms);
  }

  return (
    <>
      <Form className="flex flex-wrap items-end gap-3" onSubmit={(field) => create(field("days"))}>
        <TextField
          ref={labelField}
          label={reportId ? "Who it is for" : "Which screen it is for"}
          placeholder="Optional. Visitors never see this."
          maxLength={LINK_LABEL_LENGTH}
          autoComplete="off"
          className="grow basis-56"
          value={label}
          onChange={({ target }) => setLabel(target.value)}
        />
        <Select label="Lasts" name="days" defaultValue={reportId ? LINK_DAYS.usual : ""} className="w-36">
          {!reportId && <option value="">Until revoked</option>}
          {DAYS.map((days) => (
            <option key={days} value={days}>
              {countOf(days, "day")}
            </option>
          ))}
        </Select>
        <Button type="submit" variant="primary" busy={isPending}>
          <Link />
          Make link
        </Button>
        {error && (
          <Notice tone="danger" className="w-full">
            {error.message}
          </Notice>
        )}
      </Form>
      {data && (
        <ShownOnce
          title="Your new link"
          description={`Anyone who has it can see ${reportId ? "this report" : "your wall"}, without signing in.`}
          secret={data.url}
          label="link"
          onDone={reset}
        />
      )}
    </>
  );
}
