import type { ReactNode } from "react";
import { labelOf } from "@/core/values/label";
import { StatusBadge } from "@/features/report/status-badge";
import type { Series } from "@/features/trends/series-name";
import { Badge } from "@/ui/badge";

/** Nothing for a healthy series, so that the troubled ones stand out. */
export function Trouble({ series: { latest, attention_kind } }: { series: Series }): ReactNode {
  if (latest.status !== "ok") return <StatusBadge status={latest.status} />;
  return attention_kind && <Badge tone="warning">{labelOf(attention_kind)}</Badge>;
}

export function NewDot({ series }: { series: Series }): ReactNode {
  const label = "New since you last opened it";
  return (
    series.is_new && (
      <span
        role="img"
        aria-label={label}
        title={label}
        className="size-1.5 shrink-0 rounded-full bg-accent"
      />
    )
  );
}
