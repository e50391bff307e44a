import Link from "next/link";
import type { ReactNode } from "react";
import { countOf } from "@/core/values/format";
import { useNow, useZone } from "@/ui/time/clock";
import { DateTime } from "@/ui/time/date-time";
import { formatClock, formatDate, formatDateTime } from "@/ui/time/format";
import { RelativeTime } from "@/ui/time/relative-time";
import { type Item, labelOf, sourceOf } from "./kinds";

const ENDINGS = {
  recovered: "Resolved",
  replaced: "Replaced by a newer item",
  dismissed: "Dismissed",
  answered: "Answered",
  declined: "Declined",
  expired: "Expired",
  withdrawn: "Withdrawn",
  deleted: "Its report was deleted",
};

interface ItemDetailsProps {
  item: Item;
  isSnoozed: boolean;
  namesSeries: boolean;
}

/** The quiet line under a finding: its kind, since when, its series, and how it ended. */
export function ItemDetails({ item, isSnoozed, namesSeries }: ItemDetailsProps): ReactNode {
  const { closed_at, resolution, dismissed_by, snoozed_until, question } = item;
  const by = question?.by_name || question?.by || dismissed_by;
  return (
    <p className="mt-0.5 text-sm wrap-anywhere text-faint [&_time]:relative">
      {labelOf(item)} {closed_at ? "from" : "since"} <Moment at={item.opened_at} />
      {namesSeries && ` · ${sourceOf(item)}`}
      {closed_at && resolution && (
        <>
          {` · ${ENDINGS[resolution]}${question?.option ? ` “${question.option}”` : ""}${by ? ` by ${by}` : ""} `}
          <RelativeTime at={closed_at} />
        </>
      )}
      {!closed_at && question?.answer_by && (
        <>
          {" · Answer by "}
          <Moment at={question.answer_by} />
        </>
      )}
      {isSnoozed && snoozed_until && (
        <>
          {" · Snoozed until "}
          <DateTime at={snoozed_until} />
        </>
      )}
    </p>
  );
}

/** "09:00" today, and with its date on any other day. */
function Moment({ at }: { at: string }): ReactNode {
  const [zone, now] = [useZone(), useNow()];
  // The server's rendering always has the date, since its today may not be the reader's.
  const isToday = zone === "local" && formatDate(at, zone) === formatDate(new Date(now).toISOString(), zone);
  return <DateTime at={at} format={isToday ? formatClock : formatDateTime} />;
}

/** The other reports that a flagged item stands for. */
export function OtherReports({
  item: { other_reports, report_count, report_id },
}: {
  item: Item;
}): ReactNode {
  const others = (report_count ?? 0) - (report_id === null ? 0 : 1);
  if (other_reports.length === 0) return null;
  const unlisted = others - other_reports.length;
  return (
    <details className="relative mt-1 w-fit max-w-full text-sm">
      <summary className="cursor-pointer rounded-xs text-muted hover:text-ink">
        {countOf(others, "more flagged report")}
      </summary>
      <ul aria-label="Other flagged reports" className="mt-1 space-y-0.5 border-l pl-3">
        {other_reports.map(({ id, title, created_at }) => (
          <li key={id} className="flex gap-2">
            <Link href={`/reports/${id}`} prefetch={false} className="truncate rounded-xs hover:underline">
              {title}
            </Link>
            <span className="shrink-0 text-faint">
              <RelativeTime at={created_at} />
            </span>
          </li>
        ))}
        {unlisted > 0 && <li className="text-faint">and {countOf(unlisted, "earlier one")}</li>}
      </ul>
    </details>
  );
}
