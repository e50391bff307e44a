/** A time of day on some days of the week: the schedules that the page can show without cron. */
interface WeeklyTime {
  /** `08:30` */
  time: string;
  /** In order, from 1 for Monday to 7 for Sunday. */
  days: number[];
}

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const EVERY_DAY = [1, 2, 3, 4, 5, 6, 7];

export function toCron({ time, days }: WeeklyTime): string {
  const [hour, minute] = time.split(":").map(Number);
  return `${minute} ${hour} * * ${days.length === 7 ? "*" : days.map((day) => day % 7).join()}`;
}

/** Undefined for a pattern that says more than a time and days. */
export function fromCron(cron: string): WeeklyTime | undefined {
  const [, minute, hour, weekdays] =
    /^(\d\d?) (\d\d?) \* \* (\*|\d(?:-\d)?(?:,\d(?:-\d)?)*)$/.exec(cron.trim().replace(/\s+/g, " ")) ?? [];
  if (!minute || !hour || !weekdays) return undefined;

  const ranges = (weekdays === "*" ? "1-7" : weekdays).split(",").map((part) => part.split("-").map(Number));
  const isChosen = (day: number): boolean => ranges.some(([from = 0, to = from]) => from <= day && day <= to);
  return {
    time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`,
    // Sunday is 0 as well as 7.
    days: EVERY_DAY.filter((day) => isChosen(day) || isChosen(day % 7)),
  };
}

/** "Weekdays at 08:00" */
export function describeCron(cron: string): string {
  const weekly = fromCron(cron);
  if (!weekly) return `On the schedule ${cron}`;
  const { days, time } = weekly;
  if (days.length === 7) return `Every day at ${time}`;
  if (days.join() === "1,2,3,4,5") return `Weekdays at ${time}`;
  return `${new Intl.ListFormat("en-GB").format(days.map((day) => `${WEEKDAYS[day - 1]}s`))} at ${time}`;
}
