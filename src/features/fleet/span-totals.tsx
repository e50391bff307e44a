import Link from "next/link";
import type { ReactNode } from "react";
import { addsUp } from "@/core/totals/adds-up";
import { datesOf, type Span, SPANS } from "@/core/trends/spans";
import { formatNumber } from "@/core/values/format";
import { trpc } from "@/features/api/trpc";
import { AddNumber } from "@/features/my-numbers/add-number";
import { trendsHref } from "@/features/trends/series-name";
import { useLiveSeries } from "@/features/trends/use-live-series";
import { PendingState } from "@/ui/states";
import { Table, Td, Th } from "@/ui/table";
import { useNow } from "@/ui/time/clock";
import { readerZone } from "@/ui/time/reader-zone";
import type { MetricColumn } from "./columns";
import type { FleetFilters } from "./load-fleet";

interface SpanTotalsProps {
  filters: FleetFilters;
  metric: MetricColumn;
  span: Span;
}

/** One metric over a span, for each series and for them all: its sum where that means something, else its average. */
export function SpanTotals({
  filters: { report_type, agent_name },
  metric,
  span,
}: SpanTotalsProps): ReactNode {
  const isSum = addsUp({ name: metric.label, unit: metric.unit }, "time");
  const query = trpc.series.totals.useQuery({
    metric: metric.field,
    reduce: isSum ? "sum" : "mean",
    report_type,
    agent_name,
    ...datesOf(span, useNow(), readerZone()),
    timezone: readerZone(),
  });
  useLiveSeries({ report_type, agent_name }, query.refetch);
  if (!query.data) return <PendingState query={query} rows={6} />;

  const { totals } = query.data;
  const when = SPANS[span].toLowerCase();
  const heading = `${metric.label}, ${isSum ? "" : "average "}${when}`;
  if (totals.length === 0)
    return (
      <p className="rounded-lg border py-8 text-center text-sm text-muted">
        No report gave {metric.label} {when}.
      </p>
    );

  return totals.map(({ unit, value, series }) => (
    <Table key={unit} label={heading}>
      <thead>
        <tr>
          <Th>{series.some(({ subject }) => subject) ? "Subject" : "Agent"}</Th>
          <Th end>{heading}</Th>
        </tr>
      </thead>
      <tbody>
        <tr className="group font-semibold">
          <Td>{isSum ? "Total" : "Average of all reports"}</Td>
          <Td end className="text-lg">
            {isSum && span !== "last_month" && span !== "year" && (
              <AddNumber
                label={heading}
                number={{ report_type, agent_name, metric: metric.field, unit, show: span }}
                className="mr-1 align-middle"
              />
            )}
            {formatNumber(value, unit)}
          </Td>
        </tr>
        {series
          .toSorted((a, b) => b.value - a.value)
          .map((share) => (
            <tr key={share.id} className="hover:bg-canvas">
              <Td className="wrap-anywhere">
                <Link
                  href={trendsHref(share)}
                  prefetch={false}
                  className="mr-1.5 rounded-xs font-medium hover:underline"
                >
                  <bdi>{share.subject ?? share.agent_name}</bdi>
                </Link>
                {share.subject && <span className="text-faint">{share.agent_name}</span>}
              </Td>
              <Td end className="whitespace-nowrap">
                {formatNumber(share.value, unit)}
              </Td>
            </tr>
          ))}
      </tbody>
    </Table>
  ));
}
