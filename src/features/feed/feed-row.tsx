import { memo, type MouseEvent, type ReactNode } from "react";
import type { Summary } from "@/core/report/schemas";
import { Preview } from "@/features/preview/preview";
import { StatusBadge } from "@/features/report/status-badge";
import { RelativeTime } from "@/ui/time/relative-time";
import { FoundTitle, Highlight } from "./highlight";

interface FeedRowProps {
  report: Summary;
  href: string;
  search: string | null;
  showsAgent: boolean;
  isOpen: boolean;
  /** Tab stops at one row only, so that it can get past an endless list. */
  isTabStop: boolean;
}

/** Changes only the URL: the page already has all that it needs to open a report. */
function openInPlace(event: MouseEvent<HTMLAnchorElement>): void {
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (!event.currentTarget.ariaCurrent) history.pushState(null, "", event.currentTarget.href);
}

export const FeedRow = memo(function FeedRow({
  report,
  href,
  search,
  showsAgent,
  isOpen,
  isTabStop,
}: FeedRowProps): ReactNode {
  // Most types begin with their agent's name, which the row has just said.
  const own = `${report.agent_name}.`;
  const type = report.report_type.startsWith(own) ? report.report_type.slice(own.length) : report.report_type;
  const origin = [type, report.subject].filter(Boolean).join(" · ");
  return (
    <li className="border-b print:break-inside-avoid">
      <a
        href={href}
        onClick={openInPlace}
        aria-current={isOpen || undefined}
        tabIndex={isTabStop ? 0 : -1}
        className="relative grid scroll-mt-14 scroll-mb-16 grid-cols-1 gap-x-10 gap-y-2 px-4 py-3.5 -outline-offset-2 hover:bg-canvas aria-[current]:bg-accent-soft/60 aria-[current]:shadow-[inset_2px_0_var(--accent-solid)] sm:pl-8 @xl:pr-8 @3xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)_4rem]"
      >
        <div className="pr-16 @3xl:pr-0">
          <p className="line-clamp-2 font-medium wrap-anywhere">
            <FoundTitle title={report.title} search={search} />
          </p>
          <p className="mt-0.5 flex items-center gap-1.5 text-sm text-faint @max-3xl:-mr-16">
            {report.status !== "ok" && <StatusBadge status={report.status} />}
            {showsAgent && (
              <span className="max-w-1/2 shrink-0 truncate text-muted">{report.agent_name}</span>
            )}
            {showsAgent && <span aria-hidden>/</span>}
            <span className="truncate">{origin}</span>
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
      </a>
    </li>
  );
});
