import dynamic from "next/dynamic";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { BlockOf, Plot } from "@/core/view/blocks";
import { BlockSection, Footnote } from "@/features/blocks/block-section";
import { Card } from "@/ui/card";
import { Segmented } from "@/ui/segmented";
import { Skeleton } from "@/ui/states";
import { liesSideways, panelsOf } from "./panels";

export const CHART_STYLES = [
  { value: "line", label: "Line" },
  { value: "bar", label: "Bar" },
] as const;
/** In pixels. Up to this height a chart shrinks to fit on paper under its heading, and can still be read. */
const FITS_ONE_SHEET = 1400;
const styleParser = parseAsStringLiteral(CHART_STYLES.map(({ value }) => value));

/** A line is offered only along an axis that has an order: between named things it would show a trend that is not there. */
export function stylesOf(plot: Plot): (typeof CHART_STYLES)[number][] {
  return CHART_STYLES.filter(({ value }) => value === "bar" || plot.style === "line" || plot.ordered);
}

// Recharts outweighs the rest of the page, and most reports have no chart.
export const Chart = dynamic(async () => (await import("./chart")).Chart, {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

export function ChartBlock({ block }: { block: BlockOf<"chart"> }): ReactNode {
  const [style, setStyle] = useQueryState(`chart.${block.id}`, styleParser.withDefault(block.plot.style));
  const styles = stylesOf(block.plot);
  return (
    <BlockSection
      title={block.title}
      controls={
        styles.length > 1 && (
          <Segmented label="Chart style" value={style} options={styles} onChange={setStyle} />
        )
      }
    >
      <LazyChart plot={block.plot} style={style} />
    </BlockSection>
  );
}

export function LazyChart({ plot, style: asked }: { plot: Plot; style: Plot["style"] }): ReactNode {
  const style = stylesOf(plot).length > 1 ? asked : "bar";
  const panels = panelsOf(plot);
  const heightOf = (seriesCount: number): number => {
    if (liesSideways(plot, style)) return plot.points.length * (16 + 10 * seriesCount) + 40;
    return panels.length > 1 ? 176 : 288;
  };
  return (
    <>
      <Card className="divide-y">
        {panels.map((series, index) => (
          <figure key={index} className="break-inside-avoid p-4">
            <figcaption className="mb-3 flex flex-wrap gap-x-4 gap-y-1 text-sm text-muted">
              {series.map(({ column, colour, position }) => (
                <span key={position} className="flex min-w-0 items-center gap-1.5 wrap-anywhere">
                  <span className="shrink-0 rounded-xs border-4" style={{ borderColor: colour }} />
                  {column.label}
                </span>
              ))}
            </figcaption>
            <div
              style={{ height: heightOf(series.length) }}
              className={heightOf(series.length) <= FITS_ONE_SHEET ? "print:max-h-[190mm]" : undefined}
            >
              <Chart plot={plot} series={series} style={style} />
            </div>
          </figure>
        ))}
      </Card>
      {plot.thinned && <Footnote>The chart draws a selection of the rows. The table has them all.</Footnote>}
    </>
  );
}
