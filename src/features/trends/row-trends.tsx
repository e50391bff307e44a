import { X } from "lucide-react";
import { parseAsNativeArrayOf, parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { TrendLine } from "@/core/trends/trend";
import type { BlockOf } from "@/core/view/blocks";
import { trpc } from "@/features/api/trpc";
import { Footnote } from "@/features/blocks/block-section";
import { LazyChart } from "@/features/blocks/chart/chart-block";
import { Button } from "@/ui/button";
import { Select } from "@/ui/select";
import { FailedState } from "@/ui/states";
import { rollUpName } from "./interval";
import { everChanges, linesToShow, plotOf } from "./lines";
import type { Series } from "./series-name";
import type { TrendView } from "./trend-view";

const MOST_TABLES = 4;
const MOST_COLUMNS = 6;
/** One for each colour of a chart. */
const ROWS_A_CHART = 6;
const ROWS_TO_CHOOSE_FROM = 500;

/** Charts of the rows of each table in a series' latest report that has numbers. */
export function RowTrends({ series, view }: { series: Series; view: TrendView }): ReactNode {
  const report = trpc.views.get.useQuery({ id: series.latest.id }, { placeholderData: (before) => before });
  return report.data?.blocks
    .filter((block) => block.kind === "table")
    .filter(({ columns }) => columns.some(({ type }) => type === "number"))
    .slice(0, MOST_TABLES)
    .map((table) => <TableTrends key={table.id} seriesId={series.id} table={table} view={view} />);
}

interface TableTrendsProps {
  seriesId: string;
  table: BlockOf<"table">;
  view: TrendView;
}

/** A chart for each number column, with a line for each chosen row: at first, the largest. */
function TableTrends({ seriesId: id, table, view }: TableTrendsProps): ReactNode {
  const [chosen, choose] = useQueryState(`lines.${table.id}`, parseAsNativeArrayOf(parseAsString));
  const firstNumber = table.columns.find(({ type }) => type === "number");
  const all = trpc.rows.list.useQuery({
    id,
    block: table.id,
    // The bare key would name a field of the list, if the column is called `present` or `row`.
    sort: firstNumber && `cells.${firstNumber.key}`,
    order: "desc",
    limit: ROWS_TO_CHOOSE_FROM,
  });
  const lasting = all.data?.rows.filter(({ first_seen, last_seen }) => first_seen !== last_seen) ?? [];
  const largest = lasting.filter(({ present }) => present).map(({ row }) => row);
  const rows = (chosen.length > 0 ? chosen : largest).slice(0, ROWS_A_CHART);
  const trends = trpc.useQueries((api) =>
    rows.map((row) => api.series.trend({ id, block: table.id, row, ...view, points: 2000 })),
  );

  const failed = [all, ...trends].find(({ error }) => error);
  if (failed?.error) return <FailedState error={failed.error} onRetry={failed.refetch} />;
  if (rows.length === 0) return null;

  const columns = byColumn(
    rows,
    trends.map(({ data }) => linesToShow(data?.metrics ?? [], view)),
  );
  const others = lasting.filter(({ row }) => !rows.includes(row));
  const title = table.title ?? "Rows";
  return (
    <section aria-label={`${title}, row by row`} className="space-y-3">
      <div className="flex flex-wrap items-center gap-1.5">
        <h2 className="mr-2 font-medium">{title}</h2>
        {rows.map((row) => (
          <Button
            key={row}
            size="sm"
            aria-label={`Remove ${row}`}
            disabled={rows.length === 1}
            onClick={() => choose(rows.filter((other) => other !== row))}
            className="print:hidden"
          >
            <span className="max-w-40 truncate">{row}</span> <X className="size-3 text-faint" />
          </Button>
        ))}
        {others.length > 0 && (
          <Select
            label={`Add a row of ${title}`}
            hideLabel
            className="w-32 print:hidden"
            value=""
            onChange={({ target }) => choose([...rows.slice(0, ROWS_A_CHART - 1), target.value])}
          >
            <option value="">Add a row</option>
            {others.map(({ row }) => (
              <option key={row} value={row}>
                {row}
              </option>
            ))}
          </Select>
        )}
      </div>
      <div className="grid items-start gap-3 @2xl:grid-cols-2">
        {columns.slice(0, MOST_COLUMNS).map(({ label, lines }) => (
          <div
            key={label}
            role="group"
            aria-label={`${label} of each row`}
            className="min-w-0 @2xl:last:odd:col-span-2"
          >
            <h3 className="mb-1.5 text-sm text-muted">
              {[label, rollUpName(view)].filter(Boolean).join(" · ")}
            </h3>
            <LazyChart plot={plotOf(lines)} style="line" />
          </div>
        ))}
      </div>
      {columns.length === 0 && trends.every(({ data }) => data) && (
        <Footnote>No number of these rows changes in this span.</Footnote>
      )}
    </section>
  );
}

/** Regroups each row's lines by column, and names them after their rows. Leaves out a column in which nothing changes. */
function byColumn(rows: string[], linesOfRows: TrendLine[][]): { label: string; lines: TrendLine[] }[] {
  const columns = new Map<string, { label: string; lines: TrendLine[] }>();
  rows.forEach((row, at) => {
    for (const line of linesOfRows[at] ?? []) {
      const column = columns.get(line.field) ?? { label: line.label, lines: [] };
      column.lines.push({ ...line, label: row });
      columns.set(line.field, column);
    }
  });
  return [...columns.values()].filter(({ lines }) => lines.some(everChanges));
}
