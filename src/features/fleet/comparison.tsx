import { useQueryStates } from "nuqs";
import { type ReactNode, useMemo } from "react";
import { addsUp } from "@/core/totals/adds-up";
import { type Span, SPANS } from "@/core/trends/spans";
import { countOf } from "@/core/values/format";
import { type Series, typeName } from "@/features/trends/series-name";
import { Button } from "@/ui/button";
import { Select } from "@/ui/select";
import { metricColumns } from "./columns";
import { FleetTable } from "./fleet-table";
import type { FleetFilters } from "./load-fleet";
import { viewParams } from "./params";
import { SpanTotals } from "./span-totals";

/** Each cell draws a line, so hundreds of columns are drawn only on request. */
const FIRST_COLUMNS = 24;

/** The latest numbers of these series, or one of their metrics over a span. */
export function Comparison({ filters, rows }: { filters: FleetFilters; rows: Series[] }): ReactNode {
  const [{ span, metric, all }, choose] = useQueryStates(viewParams, { history: "push" });
  const columns = useMemo(() => metricColumns(rows), [rows]);
  const shown = useMemo(() => (all ? columns : columns.slice(0, FIRST_COLUMNS)), [all, columns]);
  const chosen =
    columns.find(({ field }) => field === metric) ??
    columns.find(({ label, unit }) => addsUp({ name: label, unit }, "time")) ??
    columns[0];

  return (
    <>
      {chosen && (
        <div className="flex flex-wrap gap-2">
          <Select
            label="Span"
            hideLabel
            className="w-40"
            value={span ?? ""}
            onChange={({ target }) => choose({ span: (target.value || null) as Span | null })}
          >
            <option value="">Latest reports</option>
            {Object.entries(SPANS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
          {span && (
            <Select
              label="Metric"
              hideLabel
              className="w-44"
              value={chosen.field}
              onChange={({ target }) => choose({ metric: target.value })}
            >
              {[...new Map(columns.map(({ field, label }) => [field, label]))].map(([field, label]) => (
                <option key={field} value={field}>
                  {label}
                </option>
              ))}
            </Select>
          )}
          {!span && shown.length < columns.length && (
            <Button onClick={() => choose({ all: true })}>
              Show all {countOf(columns.length, "column")}
            </Button>
          )}
        </div>
      )}
      {span && chosen ? (
        <SpanTotals filters={filters} metric={chosen} span={span} />
      ) : (
        <FleetTable label={typeName(filters.report_type)} rows={rows} columns={shown} filters={filters} />
      )}
    </>
  );
}
