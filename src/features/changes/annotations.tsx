import dynamic from "next/dynamic";
import { useQueryState } from "nuqs";
import { type ReactNode, useMemo } from "react";
import type { TableChange } from "@/core/changes/changes";
import { inRanges } from "@/core/changes/ranges";
import { fieldAt } from "@/core/fields/field";
import type { Spark } from "@/core/trends/sparks";
import { formatNumber } from "@/core/values/format";
import { metricLabel } from "@/core/view/metric-label";
import { TITLE_SEPARATOR } from "@/core/view/shapes/place";
import type { Annotations, EarlierCell } from "@/features/blocks/scope";
import { AddNumber } from "@/features/my-numbers/add-number";
import { useNotedRows } from "@/features/replies/use-noted-rows";
import { AllRows } from "@/features/rows/all-rows";
import { Delta } from "@/features/trends/delta";
import { Sparkline } from "@/features/trends/sparkline";
import { Badge } from "@/ui/badge";
import { hasHistory, type Changes, type InSeries } from "./use-series";

const PastOfRowAt = dynamic(async () => (await import("@/features/rows/row-past")).PastOfRowAt);

const NEW = <Badge tone="accent">New</Badge>;
const CHANGED = <Badge>Changed</Badge>;
const HAS_NOTES = (
  <Badge tone="warning" className="not-last:mr-1">
    Note
  </Badge>
);

/** Marks what changed where it stands in the report, and leads from its numbers and rows to their past. */
export function useAnnotations({ reportId, place, changes }: InSeries): Annotations {
  const noted = useNotedRows(reportId);
  return useMemo(() => {
    const tables = new Map(
      changes?.tables.map((table) => [table.block, { ...table, earlier: earlierCellsOf(table) }]),
    );
    const hasOthers = place !== undefined && hasHistory(place);
    const seriesId = place?.series_id;
    return {
      tile(block, tile) {
        if (!seriesId || typeof tile.value !== "number") return null;
        const label = metricLabel(block.title, tile.label);
        const changed = changes?.metrics.filter(({ after }) => after === tile.value);
        const spark = behindTile(label, place?.sparks);
        return (
          <>
            {hasOthers && <TileTrend label={label} change={behindTile(label, changed)} spark={spark} />}
            <AddNumber
              label={label}
              number={{ series_id: seriesId, metric: spark?.label ?? label }}
              className="absolute top-1.5 right-1.5"
            />
          </>
        );
      },
      total(block, at) {
        const column = block.columns[at];
        if (!seriesId || !column) return null;
        return (
          <AddNumber
            label={`the total of ${column.label}`}
            number={{ series_id: seriesId, block: block.id, metric: column.key }}
            className="-my-1 mr-1 -ml-7 align-middle"
          />
        );
      },
      row(block, index) {
        const change = markOfChange(tables.get(block.id), block.row_count, index);
        const hasNotes = noted?.some((row) => row.block === block.id && row.index === index);
        return hasNotes ? (
          <>
            {HAS_NOTES}
            {change}
          </>
        ) : (
          change
        );
      },
      earlierCells: (block, index) => tables.get(block.id)?.earlier.get(index),
      rowPast: (block, index) =>
        seriesId && <PastOfRowAt seriesId={seriesId} reportId={reportId} block={block.id} index={index} />,
      tableControls: (block) => seriesId && hasOthers && <AllRows seriesId={seriesId} table={block} />,
      event(block, index) {
        const timeline = changes?.timelines.find((each) => each.block === block.id);
        return timeline && timeline.added < block.event_count && inRanges(timeline.added_ranges, index)
          ? NEW
          : null;
      },
    };
  }, [reportId, place, changes, noted]);
}

function markOfChange(table: TableChange | undefined, rowCount: number, index: number): ReactNode {
  // A mark on every row, or on most, would say nothing.
  if (!table || table.added === rowCount) return null;
  if (inRanges(table.added_ranges, index)) return NEW;
  return table.changed * 2 < rowCount && inRanges(table.changed_ranges, index) ? CHANGED : null;
}

/** What each changed row's cells held before, by the row's index. */
function earlierCellsOf({ changed_rows, earlier_numbers }: TableChange): Map<number, EarlierCell[]> {
  const earlier = new Map<number, EarlierCell[]>(changed_rows.map(({ index, cells }) => [index, cells]));
  for (const [index, column, before] of earlier_numbers)
    earlier.set(index, [...(earlier.get(index) ?? []), { column, before }]);
  return earlier;
}

/** A tile's label may differ from its metric's by a unit or a wrapper. */
function behindTile<Metric extends { field: string; label: string }>(
  label: string,
  metrics: Metric[] = [],
): Metric | undefined {
  const field = fieldAt(label.split(TITLE_SEPARATOR));
  return metrics.find((metric) => metric.label === label) ?? metrics.find((metric) => metric.field === field);
}

interface TileTrendProps {
  label: string;
  change: Changes["metrics"][number] | undefined;
  spark: Spark | undefined;
}

/** Stretches over its tile, so that a click anywhere on the tile opens the trend. */
function TileTrend({ label, change, spark }: TileTrendProps): ReactNode {
  const [, open] = useQueryState("trend", { history: "push" });
  return (
    <button
      type="button"
      onClick={() => open(label)}
      className="mt-1 flex h-6 w-full items-center justify-between gap-2 outline-none after:absolute after:-inset-px after:rounded-lg after:border after:border-transparent hover:after:border-line-strong focus-visible:after:outline-2 focus-visible:after:outline-accent"
    >
      <span className="sr-only">Trend of {label}</span>
      <span className="flex text-xs text-muted">
        {change?.before === null && NEW}
        {change?.before != null && change.unit !== change.before_unit
          ? `was ${formatNumber(change.before, change.before_unit)}`
          : change && <Delta {...change} />}
      </span>
      {spark && <Sparkline values={spark.values} className="h-6 w-24 min-w-0" />}
    </button>
  );
}
