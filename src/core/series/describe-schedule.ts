import { DAY, HOUR, MINUTE, SECOND, WEEK } from "@/core/time";
import { countOf } from "@/core/values/format";
import type { Rhythm } from "./rhythm";
import type { Schedule } from "./schedule";

const MONTH = 30.44 * DAY;
const UNITS = [
  { name: "month", size: MONTH, each: "monthly" },
  { name: "week", size: WEEK, each: "weekly" },
  { name: "day", size: DAY, each: "daily" },
  { name: "hour", size: HOUR, each: "hourly" },
  { name: "minute", size: MINUTE, each: "every minute" },
  { name: "second", size: SECOND, each: "every second" },
];

/** In the largest unit that fits into it twice, so that 90 minutes is not "1 hour". */
export function describeDuration(length: number): string {
  const { name = "second", size = SECOND } = UNITS.find((unit) => length >= 2 * unit.size) ?? {};
  return countOf(Math.floor(length / size), name);
}

/** "hourly", "every 15 minutes". A learned gap is only roughly round, hence the tolerance. */
function frequency(every: number, tolerance = 0): string {
  for (const { name, size, each } of UNITS) {
    const count = Math.round(every / size);
    if (size === SECOND && tolerance > 0) break;
    if (count === 0 || Math.abs(every - count * size) > size * tolerance) continue;
    return count === 1 ? each : `every ${countOf(count, name)}`;
  }
  return `every ${tolerance > 0 ? describeDuration(every) : countOf(every / SECOND, "second")}`;
}

/** What is expected of a series, to follow "it": "usually reports hourly". Null if nothing is. */
export function describeSchedule(schedule: Schedule, rhythm?: Rhythm): string | null {
  if (schedule.off) return null;
  if (schedule.every_seconds) return `should report ${frequency(schedule.every_seconds * SECOND)}`;
  if (schedule.cron) return `should report on the schedule ${schedule.cron} (${schedule.timezone})`;
  if (!rhythm?.every) return null;
  return `usually reports ${rhythm.uneven ? "at set times of the week" : frequency(rhythm.every, 0.12)}`;
}
