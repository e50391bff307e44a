import { useQueryState } from "nuqs";
import { type ReactNode, useMemo } from "react";
import { inRanges } from "@/core/changes/ranges";
import type { Spark } from "@/core/trends/sparks";
import { formatNumber } from "@/core/values/format";
import { metricLabel } from "@/core/view/metrics";
import type { Annotations } from "@/features/blocks/scope";
import { Delta } from "@/features/trends/delta";
import { Sparkline } from "@/features/trends/sparkline";
import { Badge } from "@/ui/badge";
import type { Changes, InSeries } from "./use-series";

const NEW = <Badge tone="accent">New</Badge>;
const CHANGED = <Badge>Changed</Badge>;

/** Marks what changed where it stands in the report. */
export function useAnnotations({ place, changes }: InSeries): Annotations {
  return useMemo(() => {
    const tableOf = (id: string): Changes["tables"][number] | undefined =>
      changes?.tables.find(({ block }) => block === id);
    const hasOthers = Boolean(place?.previous ?? place?.next);
    return {
      tile(block, tile) {
        if (!hasOthers || typeof tile.value !== "number") return null;
        const label = metricLabel(block.title, tile.label);
        const change = changes?.metrics.find(
          (metric) => metric.label === label && metric.after === tile.value,
        );
        return (
          <TileTrend
            label={label}
            change={change}
            spark={place?.sparks.find((spark) => spark.label === label)}
          />
        );
      },
      row(block, index) {
        const table = tableOf(block.id);
        // Where every row is new, a mark on each would say nothing.
        if (!table || table.added === block.row_count) return null;
        if (inRanges(table.added_ranges, index)) return NEW;
        return inRanges(table.changed_ranges, index) ? CHANGED : null;
      },
      earlierCells: (block, index) =>
        tableOf(block.id)?.changed_rows.find((row) => row.index === index)?.cells,
      event(block, index) {
        const timeline = changes?.timelines.find((each) => each.block === block.id);
        return timeline && timeline.added < block.event_count && inRanges(timeline.added_ranges, index)
          ? NEW
          : null;
      },
    };
  }, [place, changes]);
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
