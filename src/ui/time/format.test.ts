import { afterEach, expect, test, vi } from "vitest";
import { formatDateTime, formatPeriod, formatRelative } from "./format";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["2026-12-21", "2026-12-27", "21–27 Dec"],
  ["2026-12-28", "2026-12-28", "28 Dec"],
  ["2026-11-30", "2026-12-06", "30 Nov – 6 Dec"],
  ["2025-12-21", "2025-12-27", "21–27 Dec 2025"],
  ["2026-12-28", "2027-01-03", "28 Dec – 3 Jan"],
  ["2026-01-05", "2027-01-03", "5 Jan 2026 – 3 Jan 2027"],
  ["2026-12-21T09:00:00.000Z", "2026-12-21T17:30:00.000Z", "21 Dec, 09:00–17:30"],
  ["2026-12-21", "2026-12-22T17:30:00.000Z", "21 Dec – 22 Dec, 17:30"],
  ["2026-12-21", null, "From 21 Dec"],
  [null, "2026-12-27", "Until 27 Dec"],
  [null, null, ""],
])("the period from %s to %s reads %j", (start, end, text) => {
  expect(formatPeriod({ start, end }, "utc", Date.parse("2027-01-04"))).toBe(text);
});

test.each([
  ["America/Los_Angeles", "20 Dec 2026, 18:00"],
  ["Asia/Kathmandu", "21 Dec 2026, 07:45"],
])("in %s a time is local, and a date stays the same day", (zone, localTime) => {
  vi.stubEnv("TZ", zone);
  expect(formatDateTime("2026-12-21T02:00:00.000Z", "local")).toBe(localTime);
  expect(formatDateTime("2026-12-21", "local")).toBe("21 Dec 2026");
});

test.each([
  ["2026-12-21T11:59:30Z", "just now"],
  ["2026-12-21T11:00:01Z", "59m ago"],
  ["2026-12-18T12:00:00Z", "3d ago"],
  ["2026-12-21T14:00:00Z", "in 2h"],
])("at noon on 21 December, %s is %j", (at, text) => {
  expect(formatRelative(at, Date.parse("2026-12-21T12:00:00Z"))).toBe(text);
});

test("a period with one end can follow other words", () => {
  const ends = { start: null, end: "2026-12-01", inSentence: true };
  expect(formatPeriod(ends, "utc", Date.parse("2027-01-04"))).toBe("the period until 1 Dec");
});
