import { clip, textOf } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import { MOST_SERIES } from "@/core/view/plot";
import type { WholeBlock, WholeBlockOf } from "@/core/view/view";
import { charted } from "./grid-blocks";

type Table = WholeBlockOf<"table">;

/** A chart with a line for each series, and then the table. `labels` are the keys that tell the series apart. */
export function chartedBySeries(table: Table, labels: string[]): WholeBlock[] {
  const { columns, rows } = table;
  const isLabel = ({ key }: Column): boolean =>
    labels.some((name) => key === name || key.startsWith(`${name}.`));
  const indexes = (passes: (column: Column, at: number) => boolean): number[] =>
    columns.flatMap((column, at) => (passes(column, at) ? at : []));
  const [time] = indexes((column) => column.type === "date" && !isLabel(column));
  const measures = indexes((column) => column.type === "number" && !isLabel(column));
  const naming = indexes((column, at) => isLabel(column) && rows.some((row) => row[at] !== rows[0]?.[at]));
  if (time === undefined || measures.length === 0) return [table];

  const series = new Map<string, number>();
  const byTime = new Map<string, Row>();
  const mostSeries = Math.max(1, Math.floor(MOST_SERIES / measures.length));
  for (const row of rows) {
    const name = naming.map((at) => textOf(row[at] ?? null)).join(" · ");
    const line = series.get(name) ?? series.size;
    series.set(name, line);
    if (line >= mostSeries) continue;
    const when = row[time] ?? null;
    const point = byTime.get(textOf(when)) ?? [when];
    byTime.set(textOf(when), point);
    // Two readings of one series at one time make no line.
    if (point[1 + line * measures.length] !== undefined) return [table];
    measures.forEach((at, measure) => (point[1 + line * measures.length + measure] = row[at] ?? null));
  }

  const lines = [...series.keys()].slice(0, mostSeries).flatMap((name) =>
    measures.map((at) => {
      const { unit_column, ...column } = columns[at] as Column;
      const label = [clip(name, 60), (measures.length > 1 || name === "") && column.label]
        .filter(Boolean)
        .join(" · ");
      return { ...column, key: `${name} ${column.key}`, label };
    }),
  );
  const note = series.size > mostSeries && `first ${mostSeries} of ${series.size} series`;
  const title = note ? `${table.title ?? "Values"} (${note})` : table.title;
  const wide = { ...table, title, columns: [columns[time] as Column, ...lines], rows: [...byTime.values()] };
  const hasOneUnit = measures.every((at) => columns[at]?.unit_column === undefined);
  return hasOneUnit && byTime.size > 1 ? [...charted(wide).slice(0, -1), table] : [table];
}
