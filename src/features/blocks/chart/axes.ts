import { DAY } from "@/core/time";
import { formatNumber } from "@/core/values/format";
import { clip } from "@/core/values/text";
import type { Plot } from "@/core/view/blocks";
import { formatClock, formatDate, formatDateTime, formatDay, isDateOnly, type Zone } from "@/ui/time/format";

type X = Plot["points"][number]["x"];

/** A point's place in full, for its tooltip. */
export function pointName(plot: Plot, x: X, zone: Zone): string {
  if (typeof x === "number") return plot.x.type === "number" ? formatNumber(x, plot.x.unit) : String(x);
  return plot.x.type === "date" ? formatDateTime(x, zone) : x;
}

/** Names places along the axis, with no more of a date than tells them apart. */
export function placeTick(plot: Plot, zone: Zone): (x: X) => string {
  if (plot.x.type !== "date") return (x) => clip(pointName(plot, x, zone), 22);
  const [first, last] = [String(plot.points[0]?.x), String(plot.points.at(-1)?.x)];
  const span = Math.abs(Date.parse(last) - Date.parse(first));
  if (span > 300 * DAY) return (x) => formatDate(String(x), zone);
  if (span > 7 * DAY || isDateOnly(first)) return (x) => formatDay(String(x), zone);
  if (span <= DAY) return (x) => formatClock(String(x), zone);
  return (x) => `${formatDay(String(x), zone)}, ${formatClock(String(x), zone)}`;
}

/** Where a point lies on an axis of time or of numbers, so that uneven gaps show. Categories are evenly spaced. */
export function placeOf(plot: Plot, x: X, index: number): number {
  if (plot.x.type === "date") return Date.parse(String(x));
  return plot.x.type === "number" && typeof x === "number" ? x : index;
}
