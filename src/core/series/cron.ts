import { Cron } from "croner";
import { badRequest, quote } from "@/core/refusal";
import { isTimezone } from "@/core/timezone";

/** The next times at which a pattern runs. `sloppyRanges` accepts a step from a number, such as `0/15`. */
export function cronRuns(cron: string, timezone: string | undefined, after: number, count: number): number[] {
  return new Cron(cron.trim(), { timezone, sloppyRanges: true }).nextRuns(count, new Date(after)).map(Number);
}

/** Refuses a time zone that does not exist, and a pattern that never runs or that reads two ways. */
export function checkCron(cron: string, timezone: string, now: number): void {
  if (!isTimezone(timezone)) {
    throw badRequest(`timezone ${quote(timezone)} is not a time zone. Try "Europe/Berlin" or "UTC".`);
  }

  const fields = cron.trim().split(/\s+/);
  const fiveFrom = (first: number): string =>
    fields
      .slice(first, first + 5)
      .join(" ")
      .replaceAll("?", "*");
  const [withoutYear, withoutSeconds] = [fiveFrom(0), fiveFrom(1)];
  // Some schedulers put seconds before the usual five fields, and others put a year after them.
  if (fields.length === 6 && /^(\*|\d{4}\S*)$/.test(fields[5] ?? "") && everRuns(withoutYear, now)) {
    const other = everRuns(withoutSeconds, now)
      ? `, or ${quote(withoutSeconds)} if the first is seconds`
      : "";
    throw badRequest(
      `cron ${quote(cron)} has six fields, which schedulers read in two ways. Use five: ${quote(withoutYear)} if ` +
        `the last is the year${other}. Monday is weekday 1.`,
    );
  }
  // The schedulers that write "?" for the day of the month do not agree on whether weekday 1 is Sunday or Monday.
  if (
    fields.length > 5 &&
    fields[3] === "?" &&
    /^\d/.test(fields[5] ?? "") &&
    everRuns(withoutSeconds, now)
  ) {
    throw badRequest(
      `cron ${quote(cron)} numbers its weekdays, which schedulers count in two ways. Use five fields, in which ` +
        `Monday is weekday 1: ${quote(withoutSeconds)}.`,
    );
  }
  if (!everRuns(cron, now)) {
    throw badRequest(
      `cron ${quote(cron)} is not a pattern that ever runs. Try "0 9 * * 1-5" for weekdays at nine.`,
    );
  }
}

function everRuns(cron: string, now: number): boolean {
  try {
    // Croner would take a text with a colon for a single date.
    return !cron.includes(":") && cronRuns(cron, "UTC", now, 1).length > 0;
  } catch {
    return false;
  }
}
