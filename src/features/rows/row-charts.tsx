import type { ReactNode } from "react";
import type { RowEntry } from "@/core/rows/schemas";
import type { TrendLine } from "@/core/trends/trend";
import { quantityIn } from "@/core/values/cell";
import { convert } from "@/core/values/convert";
import type { Column } from "@/core/view/blocks";
import { everChanges } from "@/features/trends/lines";
import { TrendChart } from "@/features/trends/trend-chart";
import { isForDay } from "./entry-time";

const MOST_CHARTS = 12;

/** A chart of each of a row's numbers that has changed. `entries` are newest first. */
export function RowCharts({ columns, entries }: { columns: Column[]; entries: RowEntry[] }): ReactNode {
  const lines = columns
    .filter(({ type }) => type === "number")
    .map((column) => lineOf(column, columns, entries))
    .filter(everChanges)
    .slice(0, MOST_CHARTS);
  if (lines.length === 0) return null;

  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {lines.map((line) => (
        <div key={line.field} role="group" aria-label={line.label} className="min-w-0 sm:last:odd:col-span-2">
          <p className="mb-1 truncate text-sm text-muted">{line.label}</p>
          <TrendChart line={line} className="h-40" />
        </div>
      ))}
    </div>
  );
}

function lineOf(column: Column, columns: Column[], entries: RowEntry[]): TrendLine {
  const quantities = entries.map(({ cells }) =>
    quantityIn(
      column,
      cells[column.key] ?? null,
      columns.map(({ key }) => cells[key] ?? null),
    ),
  );
  const unit = quantities.find(Boolean)?.unit ?? null;
  const points = entries.map((entry, index) => {
    const { at, report_id } = entry;
    const date = isForDay(entry) ? at.slice(0, 10) : undefined;
    const quantity = quantities[index];
    return { at, date, report_id, value: quantity ? convert(quantity.value, quantity.unit, unit) : null };
  });
  return { field: column.key, label: column.label, unit, points: points.reverse(), thinned: false };
}
