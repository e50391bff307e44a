import { readDateArgument } from "@/core/report/period";
import { offsetAt } from "@/core/timezone";
import { dateOf, DAY } from "@/core/time";
import type { Extent, Summary } from "./summary";
import type { Interval } from "./trend";

/** One end of a span: the moment itself, and what the reader's clock shows then, written as if it were UTC. */
interface Bound {
  time: number;
  onClock: number;
}

/** Sorts numbers into one reader's span of time, and into that reader's days, weeks and months. */
export class ReaderCalendar {
  readonly #timezone: string;
  readonly #since: Bound;
  readonly #until: Bound;
  readonly #byChartTime: boolean;

  /** With `byChartTime`, a period that ends just as the span starts is in it, because it is charted there. */
  constructor(
    { since, until, timezone = "UTC" }: { since?: string; until?: string; timezone?: string },
    { byChartTime = false } = {},
  ) {
    this.#byChartTime = byChartTime;
    this.#timezone = timezone;
    this.#since = this.#readBound("since", since, -Infinity);
    this.#until = this.#readBound("until", until, Infinity);
  }

  /** Every point in the span is stored between these. The margin allows for the dates of other time zones. */
  get storedRange(): { since?: Date; until?: Date } {
    const moved = ({ time }: Bound, by: number): Date | undefined =>
      Number.isFinite(time) ? new Date(time + by) : undefined;
    return { since: moved(this.#since, -2 * DAY), until: moved(this.#until, 2 * DAY) };
  }

  /** How many of a summary's reports lie in the span. `some` may also be given where none does. */
  overlap(summary: Summary): "all" | "some" | "none" {
    const { dates, newest } = summary;
    const counted = timesOf(summary);
    const times: Extent | undefined = counted && this.#byChartTime ? [counted[0], newest.at] : counted;
    const [since, until] = [this.#since, this.#until];
    const overlaps = [
      dates && overlapOf(dates, since.onClock, until.onClock),
      times && overlapOf(times, since.time, until.time),
    ].filter((each) => each !== undefined);
    return overlaps.reduce((a, b) => (a === b ? a : "some"));
  }

  /** The first date of the day, week or month that holds all of a summary's reports, or null if no one does. */
  intervalOf(summary: Summary, by: Interval): string | null {
    const times = timesOf(summary)?.map((time) => time + offsetAt(time, this.#timezone));
    const [first = null, ...others] = [...(summary.dates ?? []), ...(times ?? [])].map(STARTS[by]);
    return others.every((other) => other === first) ? first : null;
  }

  #readBound(field: string, sent: string | undefined, otherwise: number): Bound {
    if (!sent) return { time: otherwise, onClock: otherwise };
    const iso = readDateArgument(field, sent);
    const written = Date.parse(iso);
    const offset = (time: number): number => offsetAt(time, this.#timezone);
    if (iso.includes("T")) return { time: written, onClock: written + offset(written) };

    // Where the clocks change near midnight there are two offsets to try. The day starts at the first that reaches it.
    const starts = [written - offset(written - DAY), written - offset(written + DAY)];
    return { time: Math.min(...starts.filter((time) => time + offset(time) >= written)), onClock: written };
  }
}

const STARTS: Record<Interval, (onClock: number) => string> = {
  day: dateOf,
  week: (time) => dateOf(time - ((new Date(time).getUTCDay() + 6) % 7) * DAY),
  month: (time) => `${dateOf(time).slice(0, 7)}-01`,
};

/** A kept day cannot be split, so all of it counts at the middle of its reports. */
function timesOf({ times, isKept }: Summary): Extent | undefined {
  if (!times || !isKept) return times;
  const middle = Math.floor((times[0] + times[1]) / 2);
  return [middle, middle];
}

function overlapOf([first, last]: Extent, since: number, until: number): "all" | "some" | "none" {
  if (last < since || first >= until) return "none";
  return first >= since && last < until ? "all" : "some";
}
