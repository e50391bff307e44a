import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import Link from "next/link";
import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { memo, type ReactNode, useMemo } from "react";
import { formatNumber } from "@/core/values/format";
import { NO_VALUE } from "@/features/blocks/values/wording";
import { ReadMark, Trouble } from "@/features/overview/marks";
import { AddNumber } from "@/features/my-numbers/add-number";
import { RowFigure } from "@/features/trends/figure";
import { type Series, seriesName, trendsHref } from "@/features/trends/series-name";
import { Table, Td, Th } from "@/ui/table";
import { RelativeTime } from "@/ui/time/relative-time";
import { type MetricColumn, sortRows, totalsOf } from "./columns";
import type { FleetFilters } from "./load-fleet";

/** Names stay in sight while many columns scroll by. A phone has no room for that. */
const PINNED = "left-0 z-1 md:sticky";

interface FleetTableProps {
  label: string;
  rows: Series[];
  columns: MetricColumn[];
  filters: FleetFilters;
}

export function FleetTable({ label, rows, columns, filters }: FleetTableProps): ReactNode {
  const [{ sort, ascending }, setOrder] = useQueryStates({
    sort: parseAsString,
    ascending: parseAsBoolean.withDefault(false),
  });
  const totals = useMemo(() => totalsOf(rows, columns), [rows, columns]);
  const sorted = columns.find(({ name }) => name === sort);
  const showsAgent = rows.some(({ agent_name }) => agent_name !== rows[0]?.agent_name);
  const Arrow = ascending ? ArrowUp : ArrowDown;

  function cycle({ name }: MetricColumn): void {
    if (name !== sort) void setOrder({ sort: name, ascending: false });
    else void setOrder(ascending ? null : { ascending: true });
  }

  return (
    <Table label={label}>
      <thead>
        <tr>
          <Th className={PINNED}>{rows.some(({ subject }) => subject) ? "Subject" : "Agent"}</Th>
          {columns.map((column) => (
            <Th
              key={column.name}
              end
              aria-sort={column === sorted ? (ascending ? "ascending" : "descending") : undefined}
            >
              <button
                type="button"
                onClick={() => cycle(column)}
                className="inline-flex h-7 max-w-48 items-center gap-1 rounded-xs hover:text-ink"
              >
                {column === sorted && <Arrow className="size-3 shrink-0" />}
                <span className="truncate">{column.name}</span>
              </button>
            </Th>
          ))}
          {columns.length === 0 && <Th>Latest</Th>}
          <Th end>Filed</Th>
        </tr>
      </thead>
      <tbody>
        {sortRows(rows, sorted, ascending).map((series) => (
          <FleetRow key={series.id} series={series} columns={columns} showsAgent={showsAgent} />
        ))}
      </tbody>
      {totals.some(Boolean) && (
        <tfoot>
          <tr className="bg-canvas font-medium">
            <Td className={clsx(PINNED, "bg-canvas text-muted")}>Total</Td>
            {totals.map((total, at) => (
              <Td key={at} end className="group whitespace-nowrap">
                {total && !filters.archived && (
                  <AddTotal filters={filters} column={columns[at] as MetricColumn} />
                )}
                {total && formatNumber(total.value, total.unit)}
              </Td>
            ))}
            <Td />
          </tr>
        </tfoot>
      )}
    </Table>
  );
}

function AddTotal({ filters, column }: { filters: FleetFilters; column: MetricColumn }): ReactNode {
  const { report_type, agent_name } = filters;
  return (
    <AddNumber
      label={`the total of ${column.name}`}
      number={{ report_type, agent_name, metric: column.field, unit: column.unit }}
      className="mr-1 align-middle"
    />
  );
}

const FleetRow = memo(function FleetRow({
  series,
  columns,
  showsAgent,
}: {
  series: Series;
  columns: MetricColumn[];
  /** Beside the subject, where the rows come from several. */
  showsAgent: boolean;
}): ReactNode {
  const { latest } = series;
  return (
    <tr className="group hover:bg-canvas">
      <Td className={clsx(PINNED, "bg-surface group-hover:bg-canvas")}>
        <div className="flex items-center gap-1.5 whitespace-nowrap">
          <ReadMark series={series} />
          <Link
            href={`/reports/${latest.id}`}
            prefetch={false}
            title={latest.title}
            className="max-w-56 truncate rounded-xs font-medium hover:underline"
          >
            <bdi>{series.subject ?? series.agent_name}</bdi>
          </Link>
          {showsAgent && series.subject && (
            <span className="max-w-40 truncate text-faint">{series.agent_name}</span>
          )}
          <Trouble series={series} />
        </div>
      </Td>
      {columns.map((column) => {
        const spark = column.sparks.get(series.id);
        return (
          <Td key={column.name} end>
            {spark ? (
              <Link
                href={`${trendsHref(series)}&trend=${encodeURIComponent(spark.label)}`}
                prefetch={false}
                title={`Trend of ${spark.label} for ${seriesName(series)}`}
                className="flex rounded-xs py-1"
              >
                <RowFigure spark={spark} />
              </Link>
            ) : (
              <span className="text-faint">{NO_VALUE}</span>
            )}
          </Td>
        );
      })}
      {columns.length === 0 && (
        <Td className="min-w-64 wrap-anywhere">
          <p className="line-clamp-1">{latest.title}</p>
          <p className="line-clamp-2 text-muted">{latest.preview.text}</p>
        </Td>
      )}
      <Td end className="whitespace-nowrap text-muted">
        <RelativeTime at={latest.created_at} />
      </Td>
    </tr>
  );
});
