import { keepPreviousData } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import type { TrendLine } from "@/core/trends/trend";
import { trpc } from "@/features/api/trpc";
import { Thresholds } from "@/features/attention/thresholds";
import { Footnote } from "@/features/blocks/block-section";
import { tileText } from "@/features/blocks/values/wording";
import { Dialog } from "@/ui/dialog";
import { EmptyState, PendingState } from "@/ui/states";
import { DateTime } from "@/ui/time/date-time";
import { Delta } from "./delta";
import { everChanges, linesToShow, dateOrTimeOf } from "./lines";
import { TrendChart } from "./trend-chart";
import { useTrendView } from "./trend-view";

const LISTED_POINTS = 5;

interface TrendDialogProps {
  seriesId: string;
  metric: string;
  /** Which series this is, in words. */
  description: string;
  onClose: () => void;
}

export function TrendDialog({ seriesId, metric, description, onClose }: TrendDialogProps): ReactNode {
  const { view, controls } = useTrendView();
  const trend = trpc.series.trend.useQuery(
    { id: seriesId, metric, ...view },
    { placeholderData: keepPreviousData },
  );

  function body(): ReactNode {
    if (!trend.data) return <PendingState query={trend} rows={1} rowClassName="h-108" />;
    const lines = linesToShow(trend.data.metrics, view);
    if (lines.length === 0)
      return <EmptyState title="No values in this span">Choose a longer one.</EmptyState>;
    return lines.map((line) => (
      <section key={`${line.label} ${line.unit}`}>
        {lines.length > 1 && (
          <h3 className="mb-2 text-sm text-muted">{line.unit ? `In ${line.unit}` : "With no unit"}</h3>
        )}
        {everChanges(line) && <TrendChart line={line} className="h-64" />}
        {line.stopped && <Footnote>The latest report does not have this number.</Footnote>}
        {line.thinned && everChanges(line) ? (
          <Footnote>
            The chart draws the highs and lows of each stretch. Choose a shorter span for more.
          </Footnote>
        ) : (
          <LatestPoints line={line} />
        )}
      </section>
    ));
  }

  return (
    <Dialog wide open isInUrl title={metric} description={description} onOpenChange={onClose}>
      <div className="space-y-4">
        {controls}
        {body()}
        <Thresholds seriesId={seriesId} metric={metric} />
      </div>
    </Dialog>
  );
}

function LatestPoints({ line: { label, unit, good, points } }: { line: TrendLine }): ReactNode {
  const newestFirst = points.toReversed();
  return (
    <ol aria-label="Latest values" className="mt-3 divide-y border-t text-sm">
      {newestFirst.slice(0, LISTED_POINTS).map(({ value, report_id, ...when }, index) => {
        const cells = (
          <>
            <DateTime at={dateOrTimeOf(when)} className="mr-auto text-muted tabular-nums" />
            <Delta before={newestFirst[index + 1]?.value} after={value} unit={unit} good={good} />
            <span className="min-w-20 text-right font-medium tabular-nums">
              {tileText({ label, value, unit })}
            </span>
          </>
        );
        return (
          <li key={index} className="*:flex *:h-8 *:items-center *:gap-3 *:px-1">
            {report_id ? (
              <Link href={`/reports/${report_id}`} prefetch={false} className="hover:bg-subtle">
                {cells}
              </Link>
            ) : (
              <div>{cells}</div>
            )}
          </li>
        );
      })}
    </ol>
  );
}
