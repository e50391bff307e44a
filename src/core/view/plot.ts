import { momentIn, numberIn } from "@/core/values/cell";
import { clip, textOf } from "@/core/values/text";
import type { Column, Plot, Row } from "./blocks";
import { areInTimeOrder } from "./ordered-names";
import { isPeriod } from "./shapes/keyed-table";

type Point = Plot["points"][number];
interface Table {
  columns: Column[];
  rows: Row[];
}

export const MOST_SERIES = 6;
const MOST_BARS = 50;
const MOST_POINTS = 600;

/** The table as a chart: a line along its times or other ordered axis, or a bar for each category. Null if it has neither. */
export function plotOf({ columns, rows }: Table): Plot | null {
  // Amounts that each have their own currency or unit cannot share an axis.
  const numbers = columns.filter(({ type, unit_column }) => type === "number" && unit_column === undefined);
  const x =
    columns.find(({ type }, at) => type === "date" && !isSideDate(columns, at)) ??
    columns.find(({ type }) => type === "text" || type === "badge") ??
    (numbers.length > 1 ? numbers[0] : undefined);
  const series = numbers.filter((column) => column !== x).slice(0, MOST_SERIES);
  if (!x || series.length === 0) return null;

  const across = columns.indexOf(x);
  const sources = series.map((column) => columns.indexOf(column));
  const isLine = isContinuous(
    x,
    rows.map((row) => row[across] ?? null),
  );
  const plotted: Row[] = [];
  const points: Point[] = [];
  for (const row of isLine ? rows : rows.slice(0, MOST_BARS)) {
    const position = positionOf(row, across, x);
    if (position === null) continue;
    plotted.push(row);
    points.push({
      x: position,
      values: series.map((column, at) => numberIn(column, row[sources[at] ?? 0] ?? null)),
    });
  }
  if (points.length === 0) return null;
  if (!isLine) {
    const ordered = areInTimeOrder(points.map((point) => String(point.x)));
    return { style: "bar", x, series, points, ...(ordered && { ordered }), thinned: rows.length > MOST_BARS };
  }

  const lines = splitByCategory({ columns, rows: plotted }, series, points) ?? { series, points };
  // Periods such as "Jan 2026" do not sort as text, so they stay as sent.
  if (x.type === "date" || x.type === "number" || /^\d{4}/.test(String(points[0]?.x)))
    lines.points.sort((a, b) => (a.x < b.x ? -1 : Number(a.x > b.x)));
  return {
    style: "line",
    x,
    series: lines.series,
    points: thin(lines.points),
    thinned: lines.points.length > MOST_POINTS,
  };
}

function isContinuous(x: Column, cells: Row): boolean {
  if (x.type === "date") return true;
  if (x.type !== "number") return cells.slice(0, 20).every(isPeriod);
  // Numbers that only rise or only fall are an axis, such as a step or a load. Others are one more measure of each row.
  const numbers = cells.flatMap((cell) => numberIn(x, cell) ?? []);
  const directions = new Set(numbers.slice(1).map((number, at) => Math.sign(number - (numbers[at] ?? 0))));
  return directions.size <= 1 && !directions.has(0);
}

/** In a list of things, a date further along (a renewal, a last contact) is not what the rows are about. */
function isSideDate(columns: Column[], at: number): boolean {
  const before = columns.slice(0, at);
  return (
    before.some(({ type }) => type === "text") &&
    !/^(?:date|day|time|ts|timestamp)$/i.test(columns[at]?.key ?? "")
  );
}

function positionOf(row: Row, across: number, x: Column): string | number | null {
  const cell = row[across] ?? null;
  if (x.type === "date") {
    const moment = momentIn(x, cell);
    // Without its Z, a time is shown as written instead of in the reader's zone.
    return moment?.zoneless ? moment.iso.replace("Z", "") : (moment?.iso ?? null);
  }
  return x.type === "number" ? numberIn(x, cell) : clip(textOf(cell), 60);
}

/** Rows such as (day, region, sales) repeat their times, and make one line for each region. */
function splitByCategory(
  { columns, rows }: Table,
  [measure, another]: Column[],
  points: Point[],
): Pick<Plot, "series" | "points"> | null {
  const category = columns.findIndex(({ type }) => type === "badge");
  if (!measure || another || category < 0 || new Set(points.map(({ x }) => x)).size === points.length)
    return null;
  const names = rows.map((row) => clip(textOf(row[category] ?? null), 60));
  const lines = [...new Set(names)];
  if (lines.length > MOST_SERIES) return null;

  const byPosition = new Map<Point["x"], Point>();
  for (const [at, { x, values }] of points.entries()) {
    const point = byPosition.get(x) ?? { x, values: lines.map(() => null) };
    const line = lines.indexOf(names[at] ?? "");
    if (point.values[line] !== null) return null;
    point.values[line] = values[0] ?? null;
    byPosition.set(x, point);
  }
  return {
    series: lines.map((name) => ({ ...measure, key: name, label: name })),
    points: [...byPosition.values()],
  };
}

/** Keeps both ends, and each series' lowest and highest point in every stretch, so that no spike is lost. */
export function thin(points: Point[], most = MOST_POINTS): Point[] {
  if (points.length <= most) return points;
  const seriesCount = points[0]?.values.length ?? 1;
  const stretch = Math.ceil((points.length * 2 * seriesCount) / most);
  const kept = new Set([points[0], points.at(-1)]);
  for (let start = 0; start < points.length; start += stretch) {
    const part = points.slice(start, start + stretch);
    for (let line = 0; line < seriesCount; line++) {
      kept.add(part.reduce((a, b) => ((b.values[line] ?? Infinity) < (a.values[line] ?? Infinity) ? b : a)));
      kept.add(
        part.reduce((a, b) => ((b.values[line] ?? -Infinity) > (a.values[line] ?? -Infinity) ? b : a)),
      );
    }
  }
  return points.filter((point) => kept.has(point));
}
