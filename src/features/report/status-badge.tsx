import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Status } from "@/core/report/vocabulary";
import { Badge } from "@/ui/badge";

const LOOKS = {
  ok: { tone: "neutral", Icon: CircleCheck, label: "OK" },
  warning: { tone: "warning", Icon: TriangleAlert, label: "Warning" },
  error: { tone: "danger", Icon: CircleX, label: "Error" },
} as const;

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { tone, Icon, label } = LOOKS[status];
  return (
    <Badge tone={tone}>
      <Icon />
      {label}
    </Badge>
  );
}
