import clsx from "clsx";
import {
  Activity,
  CircleAlert,
  Clock,
  Gauge,
  type LucideIcon,
  MessageCircleQuestion,
  TableProperties,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Item as CoreItem } from "@/core/attention/item";
import type { AttentionKind } from "@/core/attention/kinds";
import type { Source } from "@/core/attention/sentences";
import type { Outputs } from "@/features/api/trpc";
import { trendsHref } from "@/features/trends/series-name";
import { TONES } from "@/ui/badge";

export type ItemPage = Outputs["attention"]["list"];
export type Item = ItemPage["items"][number];

export const KINDS: Record<AttentionKind, { label: string; meaning: string; icon: LucideIcon }> = {
  question: { label: "Question", meaning: "An agent asks a person", icon: MessageCircleQuestion },
  late: { label: "Late", meaning: "A report did not come", icon: Clock },
  flagged: { label: "Flagged", meaning: "An agent reports a warning or an error", icon: CircleAlert },
  threshold: {
    label: "Threshold",
    meaning: "A number crosses a limit, or cannot be checked against it",
    icon: Gauge,
  },
  empty: { label: "Empty", meaning: "A table that usually has rows has none", icon: TableProperties },
  unusual: { label: "Unusual", meaning: "A number is far outside its own range", icon: Activity },
};

export function KindIcon({ item: { kind, severity, closed_at } }: { item: CoreItem }): ReactNode {
  const { icon: Icon } = KINDS[kind];
  const tone = closed_at
    ? "neutral"
    : kind === "question"
      ? "accent"
      : severity === "error"
        ? "danger"
        : "warning";
  return (
    <span className={clsx("grid size-7 shrink-0 place-content-center rounded-md", TONES[tone])}>
      <Icon />
    </span>
  );
}

/** A word for what is wrong. */
export function labelOf({ kind, severity, limit_state }: CoreItem): string {
  if (kind === "flagged") return severity === "error" ? "Error" : "Warning";
  if (kind === "threshold") return limit_state === "unchecked" ? "Not checked" : "Limit crossed";
  return KINDS[kind].label;
}

export function sourceOf({ agent_name, report_type, subject }: Source): string {
  return [agent_name, report_type, subject].filter(Boolean).join(" · ");
}

/** The report that an item is about or, where there is none, its series. */
export function itemHref(item: CoreItem): string {
  return item.report_id ? `/reports/${item.report_id}` : trendsHref(item);
}
