import { type ReactNode, useRef } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, type XAxisProps, YAxis } from "recharts";
import { formatNumber } from "@/core/values/format";
import type { Plot } from "@/core/view/blocks";
import { NO_VALUE } from "@/features/blocks/values/wording";
import { useZone } from "@/ui/time/clock";
import { placeOf, placeTick, pointName } from "./axes";
import { liesSideways, type Series } from "./panels";
import { roundTicks, tickFormatter } from "./ticks";

type Point = Plot["points"][number] & { place: number };

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--faint)", fontSize: 12 } };
/** Past this, dots would run together. */
const DOTTED_POINTS = 40;

interface ChartProps {
  plot: Plot;
  series: Series[];
  style: Plot["style"];
  /** Hears of a click, or of a second tap, with the place in `plot.points` of the nearest point. */
  onPick?: (index: number) => void;
}

export function Chart({ plot, series, style, onPick }: ChartProps): ReactNode {
  const zone = useZone();
  const isLine = style === "line";
  const points = plot.points.map((point, index) => ({
    ...point,
    place: isLine ? placeOf(plot, point.x, index) : index,
  }));
  const tick = placeTick(plot, zone);
  const names = new Map(points.map(({ place, x }) => [place, tick(x)]));
  const unit = series[0]?.column.unit ?? null;
  const sideways = liesSideways(plot, style);
  const placeAxis = {
    ...AXIS,
    dataKey: "place",
    tickMargin: 8,
    tickFormatter: (place: number) => names.get(place) ?? "",
  };
  const values = points.flatMap((point) => series.flatMap(({ position }) => point.values[position] ?? []));
  const valueAxis = { ...AXIS, ...numberAxis(values, !isLine, unit) };
  const longestTick = Math.max(...valueAxis.ticks.map((each) => valueAxis.tickFormatter(each).length));
  // Times and names are marked where the points are.
  const lineAxis: XAxisProps =
    plot.x.type === "number"
      ? numberAxis([...names.keys()], false, plot.x.unit)
      : { type: "number", domain: ["dataMin", "dataMax"], ticks: [...names.keys()] };

  const lastClicked = useRef<number>(null);
  function pick(index: number): void {
    // With no hover, the first tap is how a point is read.
    if (index === lastClicked.current || !matchMedia("(hover: none)").matches) onPick?.(index);
    lastClicked.current = index;
  }

  return (
    <ComposedChart
      responsive
      data={points}
      layout={sideways ? "vertical" : "horizontal"}
      aria-label={`${series.map(({ column }) => column.label).join(", ")} by ${plot.x.label}`}
      margin={{ top: 10, right: 8, bottom: 0, left: 0 }}
      barGap={2}
      barCategoryGap="18%"
      // A tap moves and clicks within one frame. If the move waited for the next, the click would get the point before.
      throttledEvents={[]}
      onClick={({ activeIndex }) => activeIndex != null && pick(Number(activeIndex))}
      style={onPick && { cursor: "pointer" }}
      className="size-full tabular-nums print:[&_svg]:size-full!"
    >
      <CartesianGrid vertical={sideways} horizontal={!sideways} stroke="var(--line)" />
      {sideways ? (
        <>
          <XAxis {...valueAxis} />
          <YAxis {...placeAxis} type="category" width="auto" interval={0} />
        </>
      ) : (
        <>
          <XAxis
            {...placeAxis}
            {...(isLine && { ...lineAxis, padding: { left: 12, right: 12 } })}
            interval="preserveStartEnd"
            minTickGap={plot.x.type === "date" ? 32 : 6}
          />
          <YAxis {...valueAxis} width={Math.max(64, 16 + 7 * longestTick)} interval={0} />
        </>
      )}
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: "var(--line-strong)" }}
        content={({ payload }) => {
          const point = payload[0]?.payload as Point | undefined;
          return point && <Readout name={pointName(plot, point.x, zone)} point={point} series={series} />;
        }}
      />
      {series.map(({ position, colour, column }) => {
        const mark = {
          name: column.label,
          dataKey: (point: Point) => point.values[position],
          isAnimationActive: false,
        };
        const dot = points.length <= DOTTED_POINTS && { r: 2.5, fill: colour, strokeWidth: 0 };
        return isLine ? (
          <Line
            key={position}
            {...mark}
            stroke={colour}
            strokeWidth={1.75}
            dot={dot}
            activeDot={{ r: 4, stroke: "var(--surface)" }}
          />
        ) : (
          <Bar
            key={position}
            {...mark}
            fill={colour}
            maxBarSize={40}
            radius={sideways ? [0, 3, 3, 0] : [3, 3, 0, 0]}
          />
        );
      })}
    </ComposedChart>
  );
}

interface NumberAxis {
  type: "number";
  ticks: number[];
  domain: [number, number];
  tickFormatter: (value: number) => string;
}

function numberAxis(values: number[], fromZero: boolean, unit: string | null): NumberAxis {
  const ticks = roundTicks(values, fromZero);
  return {
    type: "number",
    ticks,
    domain: [ticks[0] ?? 0, ticks.at(-1) ?? 1],
    tickFormatter: tickFormatter(ticks, unit),
  };
}

function Readout({ name, point, series }: { name: string; point: Point; series: Series[] }): ReactNode {
  return (
    <div role="status" className="max-w-72 rounded-lg border bg-raised px-3 py-2 text-xs/5 shadow-overlay">
      <p className="font-medium wrap-anywhere">{name}</p>
      {series.map(({ column, position, colour }) => {
        const value = point.values[position] ?? null;
        return (
          <p key={position} className="flex items-center gap-1.5">
            <span className="size-2 shrink-0 rounded-xs" style={{ background: colour }} />
            <span className="mr-auto truncate pr-3 text-muted">{column.label}</span>
            {value === null ? NO_VALUE : formatNumber(value, column.unit)}
          </p>
        );
      })}
    </div>
  );
}
