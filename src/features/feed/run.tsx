import clsx from "clsx";
import { BellOff, ChevronRight } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { FeedEntry, RunInfo } from "@/core/feed/entry";
import type { Summary } from "@/core/report/schemas";
import { formatNumber } from "@/core/values/format";
import { shortTileText } from "@/features/blocks/values/wording";
import { useMute } from "@/features/trends/mute";
import { seriesName } from "@/features/trends/series-name";
import { Button } from "@/ui/button";
import { DateTime } from "@/ui/time/date-time";
import { formatClock } from "@/ui/time/format";
import { Period } from "@/ui/time/period";
import { toastFailure } from "@/ui/toast-failure";
import { keyOf, seqOf } from "./entries";
import { RowLink, type RowLinkProps } from "./row-link";
import type { FeedStore, RunPage } from "./store";

const ALL = { ok: "all OK", warning: "all warnings", error: "all errors" };

interface RunProps {
  entry: FeedEntry;
  run: RunInfo;
  /** Its earlier reports, while it is open. */
  page: RunPage | undefined;
  store: FeedStore;
  hrefOf: (id: string) => string;
  openId: string | null;
  /** The reader has opened its series up to this seq since the page was read. */
  readSeq: number;
}

/** What lies under the newest report of a run: a line that counts the rest, and opens to list them. */
export function Run({ entry, run, page, store, hrefOf, openId, readSeq }: RunProps): ReactNode {
  const { report, series_id, unread_count } = entry;
  const key = keyOf(entry);
  const mute = useMute();
  const series = series_id !== null && { ...report, id: series_id };

  async function load(): Promise<void> {
    await store.loadRun(key);
    const { error } = store.getState();
    if (error) toastFailure(error);
  }

  return (
    <>
      <div className="-mt-1.5 flex items-center gap-1 px-2 pb-1.5 sm:pl-6">
        <Button
          variant="ghost"
          size="sm"
          aria-expanded={page !== undefined}
          onClick={() => (page ? store.closeRun(key) : void load())}
          className="relative min-w-0 shrink! gap-1! pl-1 font-normal!"
        >
          <ChevronRight className={clsx("size-3.5! text-faint", page && "rotate-90")} />
          <span className="truncate">
            {formatNumber(run.count)} reports, {ALL[report.status]}
            <span className="text-faint">
              {" · "}
              {run.period_start ? (
                <Period start={run.period_start} end={run.period_end} />
              ) : (
                <>
                  since <DateTime at={run.oldest_at} format={formatClock} />
                </>
              )}
            </span>
          </span>
        </Button>
        {page && series && report.status === "ok" && !mute.isMuted(series.id) && (
          <Button
            variant="ghost"
            size="sm"
            aria-label={`Mute ${seriesName(series)}`}
            onClick={() => mute.set(series, true)}
            className="relative font-normal! print:hidden"
          >
            <BellOff className="size-3.5! text-faint" /> Mute
          </Button>
        )}
      </div>
      {page && (
        <ol aria-label={`Earlier reports of ${seriesName(report)}`} className="pb-1.5">
          {page.reports.map((earlier, index) => (
            <EarlierReport
              key={earlier.id}
              report={earlier}
              href={hrefOf(earlier.id)}
              isOpen={earlier.id === openId}
              isUnread={index + 1 < unread_count && seqOf(earlier) > readSeq}
              isTabStop={earlier.id === openId}
            />
          ))}
        </ol>
      )}
      {page?.next_cursor && (
        <Button
          variant="ghost"
          size="sm"
          onClick={load}
          className="mb-1.5 ml-2 font-normal! sm:ml-6 print:hidden"
        >
          Show more of the other {formatNumber(run.count - 1 - page.reports.length)}
        </Button>
      )}
    </>
  );
}

const EarlierReport = memo(function EarlierReport({
  report,
  ...link
}: RowLinkProps & { report: Summary }): ReactNode {
  const { tiles = [], text } = report.preview;
  const figures = tiles.slice(0, 3).map((tile) => `${tile.label} ${shortTileText(tile)}`);
  return (
    <li>
      <RowLink
        {...link}
        id={report.id}
        className="flex gap-3 py-1 text-sm/5.5 text-muted [--dot-top:0.75rem]"
      >
        <DateTime at={report.created_at} format={formatClock} className="shrink-0 text-faint tabular-nums" />
        <bdi className="truncate">{report.title}</bdi>
        <Period
          start={report.period_start}
          end={report.period_end}
          className="max-w-1/2 shrink-0 truncate text-faint"
        />
        <span className="flex-1 truncate text-right text-faint tabular-nums">
          {figures.join(" · ") || text}
        </span>
      </RowLink>
    </li>
  );
});
