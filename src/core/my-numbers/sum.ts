import { dateOf, DAY } from "@/core/time";
import { ReaderCalendar } from "@/core/trends/calendar";
import { datesOf } from "@/core/trends/spans";
import { statsIn, type Summary } from "@/core/trends/summary";
import { addUp } from "@/core/values/sum";
import type { Figure, Show } from "./schemas";
import { fieldIn, type Wanted } from "./source";

const FEWEST_DAYS_CHARTED = 7;

const addDays = (date: string, days: number): string => dateOf(Date.parse(date) + days * DAY);

/**
 * Sums a number over today, this week or this month. It is compared with the span before up to the same point,
 * because half a month would always look small beside a whole one.
 */
export class SpanSum {
  /** All that must be read: this span, the one before, and enough days for a chart. */
  readonly calendar: ReaderCalendar;
  /** Names the days that it reads and where it splits them, which holds until the reader's midnight. */
  readonly days: string;
  readonly #wanted: Wanted;
  readonly #samePointDay: string;
  readonly #since: string;
  readonly #earlierSince: string;
  readonly #daysApart: number;
  readonly #earlier: ReaderCalendar;

  readonly #byDay = new Map<string, number[]>();
  #unit: string | null | undefined;
  #good: Figure["good"];
  readonly #current: number[] = [];
  #before: number[] = [];
  #caveat: Figure["caveat"] = null;

  constructor(wanted: Wanted, span: Exclude<Show, "latest">, now: number, timezone: string) {
    const { since, until } = datesOf(span, now, timezone);
    this.#wanted = wanted;
    this.#unit = wanted.unit;
    this.#since = since;
    this.#earlierSince = datesOf(span, Date.parse(since) - DAY, "UTC").since;
    this.#daysApart = (Date.parse(since) - Date.parse(this.#earlierSince)) / DAY;
    const samePoint = now - this.#daysApart * DAY;
    this.#samePointDay = datesOf("today", samePoint, timezone).since;
    this.#earlier = new ReaderCalendar({ until: new Date(samePoint).toISOString(), timezone });

    const charted = addDays(datesOf("today", now, timezone).until, -FEWEST_DAYS_CHARTED);
    const first = charted < this.#earlierSince ? charted : this.#earlierSince;
    this.calendar = new ReaderCalendar({ since: first, until, timezone });
    this.days = [first, this.#samePointDay, until, timezone].join();
  }

  /** Whether a summary of several reports will do in their place. */
  accepts = (summary: Summary): boolean =>
    this.calendar.intervalOf(summary, "day") !== null && this.#earlier.overlap(summary) !== "some";

  /** The same, at whatever time of day it is asked. */
  acceptsAllDay(summary: Summary): boolean {
    const day = this.calendar.intervalOf(summary, "day");
    return !summary.dates && day !== null && day !== this.#samePointDay;
  }

  /** Takes note of the newest report whose number is lost. A span that reaches back to it is not whole. */
  leaveOut(expired: Summary): void {
    const day = this.calendar.intervalOf(expired, "day") as string;
    if (day >= this.#earlierSince) this.#before = [];
    if (day >= this.#since) this.#caveat = "expired";
  }

  /** Adds one series, newest first. */
  async add(summaries: Iterable<Summary> | AsyncIterable<Summary>): Promise<void> {
    let newestDay: string | undefined;
    let isNewest = true;
    for await (const summary of summaries) {
      const day = this.calendar.intervalOf(summary, "day") as string;
      const isCurrent = day >= this.#since;
      const value = this.#valueIn(summary, isCurrent);
      if (isNewest && isCurrent && value === null && this.#wanted.unit === undefined)
        this.#caveat ??= "missing";
      isNewest = false;
      if (isCurrent) newestDay ??= day;
      if (value === null) continue;

      const ofDay = this.#byDay.get(day) ?? [];
      ofDay.push(value);
      this.#byDay.set(day, ofDay);
      if (isCurrent) this.#current.push(value);
      else if (this.#isBeforeSamePoint(summary, day, newestDay)) this.#before.push(value);
    }
  }

  get figure(): Omit<Figure, "filed_at"> {
    return {
      value: this.#current.length > 0 ? addUp(this.#current) : null,
      unit: this.#unit ?? null,
      good: this.#good,
      before: this.#before.length > 0 ? addUp(this.#before) : null,
      chart: [...this.#byDay].sort(([a], [b]) => a.localeCompare(b)).map(([, values]) => addUp(values)),
      caveat: this.#caveat,
    };
  }

  #valueIn(summary: Summary, isCurrent: boolean): number | null {
    const field = fieldIn(summary, this.#wanted);
    if (!field) return null;
    if (this.#unit === undefined) this.#unit = field.stats[0]?.unit ?? null;
    this.#good ??= field.good;
    const sums = field.stats.flatMap((stats) => statsIn(this.#unit ?? null, stats)?.sum ?? []);
    // A total across series is for one unit by choice. Any other sum should cover all of its reports.
    if (isCurrent && sums.length < field.stats.length && this.#wanted.unit === undefined)
      this.#caveat = "other_units";
    return sums.length > 0 ? sums.reduce((total, sum) => total + sum) : null;
  }

  /** A report for a date often comes a day later, so such a series is measured from its newest date and not from now. */
  #isBeforeSamePoint(summary: Summary, day: string, newestDay: string | undefined): boolean {
    if (day < this.#earlierSince) return false;
    if (!summary.dates) return this.#earlier.overlap(summary) === "all";
    return newestDay !== undefined && day <= addDays(newestDay, -this.#daysApart);
  }
}
