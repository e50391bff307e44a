import type { Column, Plot } from "@/core/view/blocks";

const COLOURS = 6;
/** A series this many times smaller than another would lie flat along a shared axis. */
const SCALE_GAP = 15;

export interface Series {
  column: Column;
  /** Its place in each point's `values`. */
  position: number;
  colour: string;
  peak: number;
}

/** Groups the series that can share an axis: those of one unit and a like size. */
export function panelsOf(plot: Plot): Series[][] {
  const panels: Series[][] = [];
  plot.series.forEach((column, position) => {
    const peak = plot.points.reduce((most, { values }) => Math.max(most, Math.abs(values[position] ?? 0)), 0);
    const series = { column, position, peak, colour: `var(--series-${(position % COLOURS) + 1})` };
    const panel = panels.find((others) => others.every((other) => shareAxis(series, other)));
    if (panel) panel.push(series);
    else panels.push([series]);
  });
  return panels;
}

/** Bars of named things lie on their side, which leaves room for every name. */
export function liesSideways(plot: Plot, style: Plot["style"]): boolean {
  return style === "bar" && plot.style === "bar";
}

function shareAxis(a: Series, b: Series): boolean {
  const [low, high] = [Math.min(a.peak, b.peak), Math.max(a.peak, b.peak)];
  return a.column.unit === b.column.unit && (low === 0 || high <= low * SCALE_GAP);
}
