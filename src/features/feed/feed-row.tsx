import { Pin } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Summary } from "@/core/report/schemas";
import { Preview } from "@/features/preview/preview";
import { StatusBadge } from "@/features/report/status-badge";
import { Period } from "@/ui/time/period";
import { RelativeTime } from "@/ui/time/relative-time";
import { FoundTitle, Highlight } from "./highlight";
import { RowLink, type RowLinkProps } from "./row-link";

interface FeedRowProps extends RowLinkProps {
  report: Summary;
  search: string | null;
  showsAgent: boolean;
}

export const FeedRow = memo(function FeedRow({
  report,
  search,
  showsAgent,
  ...link
}: FeedRowProps): ReactNode {
  // Most types begin with their agent's name, which the row has just said.
  const own = `${report.agent_name}.`;
  const type = report.report_type.startsWith(own) ? report.report_type.slice(own.length) : report.report_type;
  const { subject, title } = report;
  const origin = [type, subject && !title.includes(subject) && subject].filter(Boolean).join(" · ");
  return (
    <RowLink
      {...link}
      id={report.id}
      className="grid grid-cols-1 gap-x-10 gap-y-2 py-3.5 [--dot-top:1.375rem] @3xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)_4rem]"
    >
      <div className="pr-16 @3xl:pr-0">
        <p className="line-clamp-2 font-medium wrap-anywhere">
          <FoundTitle title={report.title} search={search} />
        </p>
        <p className="mt-0.5 flex items-center gap-1.5 text-sm text-faint @max-3xl:-mr-16">
          {report.status !== "ok" && <StatusBadge status={report.status} />}
          {report.pinned && <Pin role="img" aria-label="Pinned" className="size-3.5! shrink-0" />}
          {showsAgent && <span className="max-w-1/2 shrink-0 truncate text-muted">{report.agent_name}</span>}
          {showsAgent && <span aria-hidden>/</span>}
          <span className="truncate">{origin}</span>
          <Period
            start={report.period_start}
            end={report.period_end}
            className="max-w-1/2 shrink-0 truncate text-muted before:mr-1.5 before:text-faint before:content-['·']"
          />
        </p>
      </div>
      {report.passage ? (
        <p className="line-clamp-3 text-sm wrap-anywhere text-muted">
          <Highlight {...report.passage} />
        </p>
      ) : (
        <Preview preview={report.preview} compact />
      )}
      <RelativeTime
        at={report.created_at}
        className="absolute top-4 right-4 text-xs/5 whitespace-nowrap text-faint tabular-nums @xl:right-8"
      />
    </RowLink>
  );
});
