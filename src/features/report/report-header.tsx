import clsx from "clsx";
import { CalendarDays, Clock, Pin, Tag } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { PublicHead, ReportHead } from "@/core/report/schemas";
import { DateTime } from "@/ui/time/date-time";
import { Period } from "@/ui/time/period";
import { RelativeTime } from "@/ui/time/relative-time";
import { StatusBadge } from "./status-badge";

interface ReportHeaderProps {
  report: ReportHead | PublicHead;
  embedded?: boolean;
  /** The buttons. */
  children: ReactNode;
}

const DETAIL = "flex min-w-0 items-center gap-1.5 [&>svg]:size-3.5 [&>svg]:text-faint";

export function ReportHeader({ report, embedded, children }: ReportHeaderProps): ReactNode {
  const Title = embedded ? "h2" : "h1";
  const isInternal = "agent_name" in report;
  return (
    <header className="@container border-b pb-5">
      <div
        className={isInternal ? "flex flex-wrap items-center justify-between gap-x-3" : "float-right ml-3"}
      >
        {isInternal && <Source report={report} />}
        <div className="-mr-1.5 ml-auto flex items-center gap-0.5 print:hidden">{children}</div>
      </div>
      <Title className="mt-1.5 text-xl font-semibold tracking-tight text-pretty wrap-anywhere @xl:text-2xl">
        <bdi>{report.title}</bdi>
      </Title>
      <div className="mt-2 flex flex-wrap items-center gap-x-4 gap-y-1.5 text-sm text-muted">
        <StatusBadge status={report.status} />
        {report.subject && (
          <span className={DETAIL}>
            <Tag />
            <span className="truncate">{report.subject}</span>
          </span>
        )}
        {(report.period_start ?? report.period_end) && (
          <span className={DETAIL}>
            <CalendarDays />
            <Period start={report.period_start} end={report.period_end} />
          </span>
        )}
        <span className={DETAIL}>
          <Clock />
          <span>
            Filed <RelativeTime at={report.created_at} className="print:hidden" />
            <DateTime at={report.created_at} className="hidden print:inline" />
          </span>
        </span>
        {isInternal && report.pinned && (
          <span className={clsx(DETAIL, "print:hidden")}>
            <Pin />
            Pinned
          </span>
        )}
      </div>
    </header>
  );
}

function Source({ report }: { report: ReportHead }): ReactNode {
  const series = new URLSearchParams({ agent_name: report.agent_name, report_type: report.report_type });
  return (
    <p className="flex min-w-40 flex-1 basis-0 items-center gap-1.5 text-sm text-faint print:hidden">
      <Link
        href={`/agents/${report.agent_name}`}
        prefetch={false}
        className="max-w-[60%] shrink-0 truncate rounded-xs py-1 font-medium text-muted hover:text-ink"
      >
        {report.agent_name}
      </Link>
      <span aria-hidden>/</span>
      <Link href={`/reports?${series}`} prefetch={false} className="truncate rounded-xs py-1 hover:text-ink">
        {report.report_type}
      </Link>
    </p>
  );
}
