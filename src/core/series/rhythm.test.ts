import { Cron } from "croner";
import { describe, expect, test } from "vitest";
import { seededRandom, falseLateRate, IRREGULAR_GAPS, MONDAY, SimulatedSeries } from "#test/simulated-series";
import { DAY, HOUR, MINUTE, SECOND, WEEK } from "@/core/time";
import { checkSchedule } from "./schedule";

function filed(times: number[]) {
  const series = new SimulatedSeries();
  for (const time of times) series.file(time);
  return series;
}

const evenly = (count: number, every: number, from = MONDAY) =>
  Array.from({ length: count }, (_, index) => from + index * every);

function byCron(pattern: string, from: number, until: number, timezone = "UTC") {
  const cron = new Cron(pattern, { timezone });
  const times = [];
  for (let next = cron.nextRun(new Date(from)); next && +next < until; next = cron.nextRun(next))
    times.push(+next);
  return times;
}

describe("a learned rhythm", () => {
  test.each([
    [MINUTE, "2 minutes; it usually reports every minute"],
    [15 * MINUTE, "22 minutes; it usually reports every 15 minutes"],
    [HOUR, "90 minutes; it usually reports hourly"],
    [DAY, "30 hours; it usually reports daily"],
    [WEEK, "8 days; it usually reports weekly"],
  ])("of %i ms is missed after five reports, once, and recovers with the next", (every, words) => {
    expect(filed(evenly(4, every)).wakeAt).toBeNull();
    const series = filed(evenly(5, every));
    series.passTo(MONDAY + 30 * every);
    expect(series.opened.map((item) => item.message)).toEqual([
      `No report for ${words} — ops.fleet_health from watchman`,
    ]);

    series.file(MONDAY + 30 * every);
    expect(series.kinds).toEqual([]);
    series.passTo(MONDAY + 32 * every);
    expect(series.kinds).toEqual(["late"]);
  });

  test("of a month allows for months of every length", () => {
    const times = byCron("0 9 1 * *", MONDAY, MONDAY + 800 * DAY);
    const series = filed(times);
    expect(series.opened).toEqual([]);
    series.passTo(times.at(-1) + 40 * DAY);
    expect(series.opened[0].message).toContain("usually reports monthly");
  });

  test.each([
    [MINUTE, 8 * SECOND],
    [HOUR, 8 * MINUTE],
    [DAY, 2 * HOUR],
  ])("of %i ms is learned through jitter, without a false alarm", (every, jitter) => {
    for (let seed = 0; seed < 30; seed++) {
      const random = seededRandom(seed);
      const times = evenly(100, every).map((time) => Math.round(time + random.uniform(-jitter, jitter)));
      const series = filed(times);
      expect(series.opened).toEqual([]);
      series.passTo(times.at(-1) + 2.2 * every);
      expect(series.kinds).toEqual(["late"]);
    }
  });

  test("survives runs by hand", () => {
    const extras = [MONDAY + 5.3 * DAY, MONDAY + 7.6 * DAY];
    const series = filed([...evenly(10, DAY), ...extras].sort((a, b) => a - b));
    expect(series.opened).toEqual([]);
    series.passTo(MONDAY + 10.5 * DAY);
    expect(series.kinds).toEqual(["late"]);
  });

  test("follows a change from hourly to daily after two alarms", () => {
    const series = filed([...evenly(600, HOUR), ...evenly(12, DAY, MONDAY + 26 * DAY)]);
    expect(series.opened).toHaveLength(2);
    series.passTo(MONDAY + 39 * DAY);
    expect(series.opened[2].message).toContain("usually reports daily");
  });

  test("is not slowed by the silences of a trial period", () => {
    const trials = [0, 0.1, 1.4, 1.5, 4, 6.2].map((day) => MONDAY + day * DAY);
    const series = filed([...trials, ...evenly(50, HOUR, MONDAY + WEEK)]);
    series.passTo(MONDAY + WEEK + 51 * HOUR);
    expect(series.kinds).toEqual(["late"]);
  });

  test("is learned from a stream faster than every minute, once it has lasted", () => {
    const series = filed(evenly(1500, 20 * SECOND));
    series.passTo(MONDAY + 1500 * 20 * SECOND + 3 * MINUTE);
    expect(series.kinds).toEqual(["late"]);
  });
});

describe("the calendar", () => {
  test.each([0, 1, 2, 3, 4])(
    "keeps a weekday series begun on day %i quiet on Sunday, and late by Wednesday",
    (day) => {
      const times = byCron("0 9 * * 1-5", MONDAY + day * DAY, MONDAY + 4 * WEEK);
      const series = filed(times);
      series.file(MONDAY + 4 * WEEK + 9 * HOUR);
      expect(series.opened.filter((item) => item.at > MONDAY + 2 * WEEK)).toEqual([]);
      series.passTo(MONDAY + 4 * WEEK + 2 * DAY + 6 * HOUR);
      expect(series.kinds).toEqual(["late"]);
    },
  );

  test("makes a weekday series late on the Monday that it does not return", () => {
    const series = filed(byCron("0 9 * * 1-5", MONDAY, MONDAY + 3 * WEEK));
    series.file(MONDAY + 3 * WEEK - 2 * DAY - 4 * HOUR);
    series.passTo(MONDAY + 3 * WEEK + 12 * HOUR);
    expect(series.kinds).toEqual([]);
    series.passTo(MONDAY + 3 * WEEK + 20 * HOUR);
    expect(series.kinds).toEqual(["late"]);
  });

  const patterns = [
    "0 9 * * 1-5",
    "0 9-17 * * 1-5",
    "*/20 8-11,13-17 * * 1-5",
    "0 */2 * * *",
    "0 9,17 * * *",
    "0 9 * * 1,3,5",
    "0,5,10 6 * * *",
  ];
  const changes = [
    ["Europe/Berlin", "2027-03-01"],
    ["America/Los_Angeles", "2027-10-11"],
  ];
  test.each(patterns.flatMap((pattern) => changes.map((change) => [pattern, ...change])))(
    "learns %s in %s, and stays quiet when the clocks change",
    (pattern, zone, start) => {
      const from = Date.parse(start);
      const [random, times] = [seededRandom(1), byCron(pattern, from, from + 7 * WEEK, zone)];
      const series = filed(times.map((time) => time + Math.round(random.uniform(0, 90 * SECOND))));
      expect(series.opened.filter((item) => item.at > from + 2 * WEEK)).toEqual([]);
      series.passTo(from + 7 * WEEK + 1.5 * DAY);
      expect(series.kinds).toEqual(["late"]);
    },
  );

  test("does not take last week's outage for a habit", () => {
    const outage = (time: number) => time > MONDAY + 15 * DAY && time < MONDAY + 17 * DAY;
    const series = filed(evenly(22 * 24 + 1, HOUR).filter((time) => !outage(time)));
    series.passTo(MONDAY + 22 * DAY + 2 * HOUR);
    expect(series.kinds).toEqual(["late"]);
  });
});

describe("a series is not late", () => {
  test("after a burst", () => {
    for (const every of [0, 50, SECOND, 30 * SECOND]) expect(filed(evenly(50, every)).wakeAt).toBeNull();
  });

  test("after a slow, even backfill", () => {
    const series = new SimulatedSeries();
    evenly(30, 2 * MINUTE).forEach((now, day) => series.file(now, { at: MONDAY + (day - 30) * DAY }));
    expect(series.wakeAt).toBeNull();
  });

  test.each(Object.entries(IRREGULAR_GAPS))(
    "when it reports: %s, but for a rare run of even gaps",
    (_, gap) => {
      expect(falseLateRate(gap, 100, 60)).toBeLessThan(1 / 1000);
    },
  );
});

describe("an owner's schedule", () => {
  const scheduled = (schedule: object, at = MONDAY) => {
    const series = filed([at]);
    series.act(at, (monitor) => monitor.reschedule(checkSchedule(schedule, at), at));
    return series;
  };

  test("sets an interval with its grace", () => {
    expect(scheduled({ every_seconds: 600, grace_seconds: 30 }).wakeAt).toBe(MONDAY + 630 * SECOND);
  });

  test("follows a cron pattern in its zone, across a change of the clocks", () => {
    const schedule = { cron: "0 9 * * 1-5", timezone: "Europe/Berlin", grace_seconds: 0 };
    expect(scheduled(schedule, Date.parse("2027-03-26T08:01Z")).wakeAt).toBe(Date.parse("2027-03-29T07:00Z"));
    expect(scheduled(schedule, Date.parse("2027-03-26T07:59Z")).wakeAt).toBe(Date.parse("2027-03-29T07:00Z"));
  });

  test("is not put off by a report between two cron runs, and moves on with the one that was due", () => {
    const series = scheduled({ cron: "0 9 * * *", grace_seconds: 0 });
    series.file(MONDAY + 3 * HOUR);
    expect(series.wakeAt).toBe(MONDAY + 9 * HOUR);
    series.file(MONDAY + 9 * HOUR - MINUTE);
    expect(series.wakeAt).toBe(MONDAY + DAY + 9 * HOUR);
  });

  test.each([
    ["0/15 * * * *", 15 * MINUTE],
    ["0 0 9 * * MON-FRI", 9 * HOUR],
    ["0 0 9 * * ?", 9 * HOUR],
  ])("reads %s, which can mean only one thing", (cron, wait) => {
    expect(scheduled({ cron, grace_seconds: 0 }).wakeAt).toBe(MONDAY + wait);
  });

  test("turned off closes the late item", () => {
    const series = filed(evenly(5, HOUR));
    series.passTo(MONDAY + DAY);
    series.act(MONDAY + DAY, (monitor) => monitor.reschedule({ off: true }, MONDAY + DAY));
    expect([series.kinds, series.wakeAt]).toEqual([[], null]);
  });

  test.each([
    [{ cron: "every day" }, "cron"],
    [{ cron: "0 9 * * ? *" }, 'Use five: "0 9 * * *" if the last is the year'],
    [{ cron: "0 0 9 * * *" }, '"0 9 * * *" if the first is seconds'],
    [{ cron: "0 9 ? * MON-FRI 2027" }, '"0 9 * * MON-FRI" if the last is the year.'],
    [{ cron: "0 0 9 ? * 2 *" }, 'Monday is weekday 1: "0 9 * * 2"'],
    [{ cron: "0 0 31 2 *" }, "cron"],
    [{ cron: "2030-01-01T00:00:00" }, "cron"],
    [{ cron: "0 9 * * *", timezone: "Mars/Olympus" }, "timezone"],
    [{ cron: "0 9 * * *", every_seconds: 60 }, "only one"],
    [{ grace_seconds: 5 }, "grace_seconds"],
  ])("%j is refused", (schedule, cause) => {
    expect(() => checkSchedule(schedule, MONDAY)).toThrow(cause);
  });
});

test("a series that fell due while the server was down gets that time back, and no other does", () => {
  const restarted = (downSince: number, now: number) => {
    const series = filed(evenly(5, HOUR));
    series.act(now, (monitor) => monitor.lateness.excuseDowntime(downSince, now));
    return (series.wakeAt - MONDAY) / HOUR;
  };
  expect(restarted(MONDAY + 4.5 * HOUR, MONDAY + 9 * HOUR)).toBe(10);
  expect(restarted(MONDAY + 4.5 * HOUR, MONDAY + 5.25 * HOUR)).toBe(6.25);
  expect(restarted(MONDAY + 4.5 * HOUR, MONDAY + 4.75 * HOUR)).toBe(5.5);
  expect(restarted(MONDAY + 5.25 * HOUR, MONDAY + 5.75 * HOUR)).toBe(6);
  expect(restarted(MONDAY + 5.6 * HOUR, MONDAY + 9 * HOUR)).toBe(5.5);
});
