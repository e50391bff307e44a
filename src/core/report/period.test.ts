import { expect, test } from "vitest";
import { isSamePeriod, readPeriod } from "./period";

const period = (start: string, end: string) => readPeriod(start, end, Date.UTC(2026, 11, 22), []);

test.each(["-10:00", "-03:30", "Z", "+05:30", "+05:45", "+12:00", "+13:00"])(
  "a whole day at %s is its own date, and not the day before",
  (zone) => {
    const day = period(`2026-12-21T00:00:00${zone}`, `2026-12-21T23:59:59${zone}`);
    expect(isSamePeriod(day, period("2026-12-21", "2026-12-21"))).toBe(true);
    expect(isSamePeriod(day, period("2026-12-20", "2026-12-20"))).toBe(false);
  },
);
