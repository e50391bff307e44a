import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import { parseAsBoolean, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { Outputs } from "@/features/api/trpc";
import { seriesName } from "@/features/trends/series-name";
import { Button } from "@/ui/button";
import { IconButton } from "@/ui/icon-button";
import { lazyDialog } from "@/ui/lazy-dialog";
import { Skeleton } from "@/ui/states";
import { AgainstMenu } from "./against-menu";
import type { Entry } from "./entry-name";
import { type Changes, hasHistory, type InSeries } from "./use-series";

const ChangeDetails = dynamic(async () => (await import("./change-details")).ChangeDetails);
const TrendDialog = lazyDialog(async () => (await import("@/features/trends/trend-dialog")).TrendDialog);

interface ChangesPanelProps {
  report: Outputs["reports"]["summary"];
  series: InSeries;
  /** Where another report of the series opens. */
  hrefOf?: (id: string) => string;
}

const pageOf = (id: string): string => `/reports/${id}`;

/** What changed, in a line that opens into the detail, and the way to the reports on either side. */
export function ChangesPanel({ report, series, hrefOf = pageOf }: ChangesPanelProps): ReactNode {
  const { place, changes, error, compareWith, retry } = series;
  const [expanded, setExpanded] = useQueryState("changes", parseAsBoolean.withDefault(false));
  const [metric, openMetric] = useQueryState("trend", { history: "push" });
  const trend = metric && place?.series_id && (
    <TrendDialog
      seriesId={place.series_id}
      metric={metric}
      description={seriesName(report)}
      onClose={() => openMetric(null)}
    />
  );

  if (place && !hasHistory(place)) {
    // A question is seldom the start of a series.
    if (report.question) return trend;
    return (
      <div className="text-sm text-faint print:hidden">
        {place.series_id
          ? "The first of its series. The next one will say what changed."
          : "This report is not tracked in a series."}
        {trend}
      </div>
    );
  }

  function line(): ReactNode {
    if (error) {
      return (
        <p role="alert" className="px-2 py-1 text-muted">
          {error.message}{" "}
          <button type="button" className="link" onClick={retry}>
            Try again
          </button>
        </p>
      );
    }
    if (!changes) return <Skeleton className="m-1.5 h-4 w-2/3" />;
    if (!hasDetails(changes)) return <p className="px-2 py-1 text-muted">{changes.summary}</p>;
    return (
      <Button
        variant="ghost"
        size="sm"
        aria-expanded={expanded}
        onClick={() => setExpanded(!expanded)}
        className="h-auto! max-w-full items-start! py-1 text-left whitespace-normal! text-ink!"
      >
        <ChevronRight
          className={clsx(
            "mt-0.5 shrink-0 text-faint transition-transform print:hidden",
            expanded && "rotate-90",
          )}
        />
        <span className="min-w-0 wrap-anywhere">{changes.summary}</span>
      </Button>
    );
  }

  return (
    <section aria-label="What changed" className="rounded-lg border bg-canvas text-sm">
      <div className="flex flex-wrap items-start justify-end gap-x-2 p-1.5">
        <div className="min-w-0 flex-[1_1_18rem]">{line()}</div>
        {place?.series_id && (
          <div className="flex items-center">
            <AgainstMenu
              reportId={report.id}
              seriesId={place.series_id}
              against={changes?.previous ?? null}
              onChoose={compareWith}
            />
            <Step label="Previous report" to={place.previous} hrefOf={hrefOf}>
              <ChevronLeft />
            </Step>
            <Step label="Next report" to={place.next} hrefOf={hrefOf}>
              <ChevronRight />
            </Step>
          </div>
        )}
      </div>
      {place?.corrected_by && (
        <p className="border-t px-3.5 py-2 text-warning">
          This period was reported again later.{" "}
          <Link href={hrefOf(place.corrected_by.id)} prefetch={false} className="link">
            Open the correction
          </Link>
        </p>
      )}
      {place?.corrects && !place.corrected_by && (
        <p className="border-t px-3.5 py-2 text-muted">
          This corrects an earlier report for the same period.
        </p>
      )}
      {expanded && changes && hasDetails(changes) && <ChangeDetails changes={changes} />}
      {trend}
    </section>
  );
}

function hasDetails({ metrics, facts, tables, timelines, texts, other }: Changes): boolean {
  return [metrics, facts, tables, timelines, texts, other].some((list) => list.length > 0);
}

interface StepProps extends Required<Pick<ChangesPanelProps, "hrefOf">> {
  label: string;
  to: Entry | null;
  children: ReactNode;
}

function Step({ label, to, hrefOf, children }: StepProps): ReactNode {
  return (
    <IconButton
      label={label}
      asChild={Boolean(to)}
      disabled={to ? undefined : true}
      className="size-7! disabled:opacity-30! print:hidden"
    >
      {to ? (
        <Link href={hrefOf(to.id)} prefetch={false} scroll={false}>
          {children}
        </Link>
      ) : (
        children
      )}
    </IconButton>
  );
}
