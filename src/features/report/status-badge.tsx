import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Status } from "@/core/report/vocabulary";
import { Badge } from "@/ui/badge";

export const STATUS_LABELS: Record<Status, string> = { ok: "OK", warning: "Warning", error: "Error" };

const LOOKS = {
  ok: { tone: "neutral", Icon: CircleCheck },
  warning: { tone: "warning", Icon: TriangleAlert },
  error: { tone: "danger", Icon: CircleX },
} as const;

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { tone, Icon } = LOOKS[status];
  return (
    <Badge tone={tone}>
      <Icon />
      {STATUS_LABELS[status]}
    </Badge>
  );
}
