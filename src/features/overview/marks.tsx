import { BellOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatNumber } from "@/core/values/format";
import { labelOf } from "@/core/values/label";
import { StatusBadge } from "@/features/report/status-badge";
import type { Series } from "@/features/trends/series-name";
import { Badge } from "@/ui/badge";

/** Nothing for a healthy series, so that the troubled ones stand out. */
export function Trouble({ series: { latest, attention_kind } }: { series: Series }): ReactNode {
  if (latest.status !== "ok") return <StatusBadge status={latest.status} />;
  const tone = attention_kind === "question" ? "accent" : "warning";
  return attention_kind && <Badge tone={tone}>{labelOf(attention_kind)}</Badge>;
}

const DOT = "size-1.5 shrink-0 rounded-full bg-accent";

/** A dot for a series that has something unread, or a bell for one that is muted. */
export function ReadMark({ series }: { series: Series }): ReactNode {
  if (series.muted) return <BellOff role="img" aria-label="Muted" className="size-3! shrink-0 text-faint" />;
  const label = "New since you last read it";
  return series.is_new && <span role="img" aria-label={label} title={label} className={DOT} />;
}

/** Counts the new series that there was no room for, and leads to their reports. */
export function MoreNew({ count, filters }: { count: number; filters: Record<string, string> }): ReactNode {
  return (
    count > 0 && (
      <Link
        href={`/reports?${new URLSearchParams({ ...filters, unread: "true" })}`}
        prefetch={false}
        className="flex shrink-0 items-center gap-1.5 rounded-xs text-xs/6 text-accent hover:underline"
      >
        <span className={DOT} />
        {formatNumber(count)} more new
      </Link>
    )
  );
}
