import { expect, test } from "vitest";
import { cronRuns } from "@/core/series/cron";
import { describeCron, fromCron, toCron } from "./weekly-time";

test("every choice of days runs on those days, and reads back as it was chosen", () => {
  for (let choice = 1; choice < 128; choice++) {
    const weekly = { time: "07:05", days: [1, 2, 3, 4, 5, 6, 7].filter((day) => choice & (1 << (day - 1))) };
    // 1 February 2027 is a Monday.
    const runs = cronRuns(toCron(weekly), "UTC", Date.UTC(2027, 1, 1), weekly.days.length);
    expect(runs).toEqual(weekly.days.map((day) => Date.UTC(2027, 1, day, 7, 5)));
    expect(fromCron(toCron(weekly))).toEqual(weekly);
  }
});

test.each([
  ["0 8 * * 1-5", "Weekdays at 08:00"],
  ["30 17  * * 0-6", "Every day at 17:30"],
  ["0 9 * * 7,1", "Mondays and Sundays at 09:00"],
  ["0 8 1 * *", "On the schedule 0 8 1 * *"],
])("%s reads as %s", (cron, words) => expect(describeCron(cron)).toBe(words));
