import { describe, expect, test } from "vitest";
import { metricsOf } from "#test/payload-metrics";
import {
  ERRORS,
  METRIC_MODELS,
  MONDAY,
  SimulatedSeries,
  unusualRates,
  unusualRowRates,
} from "#test/simulated-series";
import { DAY, HOUR, MINUTE, SECOND } from "@/core/time";
import { buildView } from "@/core/view/build";
import { outlineTables } from "./outline";
import { misspellingWarning } from "./warnings";

/** A series whose reports come at no rhythm, so that nothing in these tests is late. */
function unscheduled() {
  const series = new SimulatedSeries();
  series.act(MONDAY, (monitor) => monitor.reschedule({ off: true }, MONDAY));
  let now = MONDAY;
  return {
    series,
    measure: (...values: number[]) => values.forEach((value) => series.measure((now += DAY), value)),
    send(payload: object, more = {}) {
      const view = buildView({ report_type: "scout.leads", display_hint: null, payload });
      return series.file((now += DAY), { metrics: metricsOf(payload), tables: outlineTables(view), ...more });
    },
    now: () => now,
  };
}

const steady = [100, 104, 97, 101, 99, 103, 98, 102, 100, 96, 101, 99];
const leads = (...numbers: number[]) => ({
  leads: numbers.map((n) => ({ company: `Company ${n}`, score: n })),
});

describe("flagged", () => {
  test("opens once in a series with a rhythm, again for an error, and closes on ok", () => {
    const series = new SimulatedSeries();
    const statuses = ["ok", "ok", "ok", "ok", "ok", "warning", "warning", "error", "error", "warning"];
    statuses.forEach((status, hour) => series.file(MONDAY + hour * HOUR, { status }));
    expect(series.opened.map((item) => item.severity)).toEqual(["warning", "error"]);
    expect(series.kinds).toEqual(["flagged"]);
    series.file(MONDAY + 10 * HOUR);
    expect(series.kinds).toEqual([]);
  });

  test("counts every report in one item, in a series with no rhythm too", () => {
    const series = new SimulatedSeries();
    for (let count = 0; count < 12; count++) series.file(MONDAY + count, { status: "error" });
    expect([series.opened.length, ...series.open.values()]).toMatchObject([1, { report_count: 12 }]);
  });

  test("is not closed by an ok for an earlier period", () => {
    const series = new SimulatedSeries();
    series.file(MONDAY, { status: "error" });
    series.file(MONDAY + MINUTE, { at: MONDAY - 5 * DAY });
    expect(series.kinds).toEqual(["flagged"]);
  });
});

describe("a threshold", () => {
  const ruled = () => {
    const made = unscheduled();
    made.series.act(MONDAY, (monitor) =>
      monitor.setRule(
        { id: "a", metric: "Errors", field: "errors", path: "errors", above: 5, below: null, unit: null },
        null,
      ),
    );
    return made;
  };

  test("opens once while a value hovers, and closes after two in a row inside", () => {
    const { series, measure } = ruled();
    measure(5, 7, 4, 8, 3);
    expect(series.opened.map((item) => item.message)).toEqual([
      "Errors is 7, above its limit of 5 — ops.fleet_health from watchman",
    ]);
    expect(series.kinds).toEqual(["threshold"]);
    measure(2);
    expect(series.kinds).toEqual([]);
  });

  test.each([
    [{ latency_s: 1.2 }, "Latency is 1.2 s, above its limit of 1,100 ms"],
    [{ latency: 1200 }, "Latency is 1,200, above its limit of 1,100 ms"],
    [{ latency: "1.1 s" }, undefined],
    [{ latency: "5000 ns" }, undefined],
    [{ latency: "$5,000" }, "Latency came as “$5,000”, so the limit “above 1,100 ms” cannot be checked"],
  ])("of 1,100 ms keeps its meaning when the agent sends %j", (payload, message) => {
    const { series, send } = unscheduled();
    const rule = {
      id: "a",
      metric: "Latency",
      field: "latency",
      path: "latency_ms",
      above: 1100,
      below: null,
      unit: "ms",
    };
    series.act(MONDAY, (monitor) => monitor.setRule(rule, null));
    send(payload);
    expect(series.opened[0]?.message.split(" — ")[0]).toBe(message);
  });

  test("ignores a report for an earlier period", () => {
    const { series } = ruled();
    series.measure(MONDAY + DAY, 1, { at: MONDAY + DAY });
    series.measure(MONDAY + DAY + HOUR, 99, { at: MONDAY });
    expect(series.opened).toEqual([]);
  });

  test("speaks only of the last of a backfill that runs forwards", () => {
    const { series } = ruled();
    [1, 9, 1, 1, 9, 1, 7].forEach((value, day) =>
      series.measure(MONDAY + day, value, { at: MONDAY + (day - 30) * DAY }),
    );
    expect(series.opened).toEqual([]);
    series.passTo(MONDAY + 10 * SECOND);
    expect(series.opened.map((item) => item.message)).toEqual([expect.stringContaining("Errors is 7")]);
  });
});

describe("unusual", () => {
  test.each(METRIC_MODELS)(
    "$name: under 1 false alarm in 1,000, and 19 in 20 tenfold jumps caught",
    (model) => {
      const { falseAlarms, caught } = unusualRates(model, model.every === DAY ? 100 : 40);
      expect(falseAlarms).toBeLessThan(1 / 1000);
      expect(caught).toBeGreaterThanOrEqual(19 / 20);
    },
  );

  test("closes when the value returns, and one spike does not hide the next", () => {
    const { series, measure } = unscheduled();
    measure(...steady, 1000);
    expect(series.opened[0].message).toBe(
      "Errors is 1,000; it is usually 96 to 104 — ops.fleet_health from watchman",
    );
    measure(100);
    expect(series.kinds).toEqual([]);
    measure(101, 1000, 100, 0);
    expect(series.opened).toHaveLength(3);
  });

  test("closes when the new level has become usual", () => {
    const { series, measure } = unscheduled();
    measure(...steady, ...steady.map((value) => value * 10), ...steady.map((value) => value * 10));
    expect([series.opened.length, series.kinds]).toEqual([1, []]);
  });

  test("needs history, and starts afresh in a unit that cannot be converted", () => {
    const { series, measure, now } = unscheduled();
    measure(1, 1, 1, 100, ...steady, ...steady, ...steady);
    series.file(now() + DAY, { metrics: [{ ...ERRORS, value: 100_000, unit: "ms" }] });
    expect(series.opened).toEqual([]);
  });

  test("leaves a small change in a constant alone, but not errors where there were none", () => {
    const [constant, zero] = [unscheduled(), unscheduled()];
    constant.measure(...steady.map(() => 40), 46);
    zero.measure(...steady.map(() => 0), 2, ...steady.map(() => 0), 12);
    expect([constant.series.opened.length, zero.series.opened.length]).toEqual([0, 1]);
  });

  test.each([DAY, HOUR])(
    "lets a total that is reported every %i ms start again each month, but not within one",
    (every) => {
      const series = new SimulatedSeries();
      const monthToDate = (time: number) => {
        const date = new Date(time);
        return 12.5 * ((time - Date.UTC(date.getUTCFullYear(), date.getUTCMonth())) / HOUR + 1);
      };
      const end = Date.UTC(2027, 3, 20);
      for (let now = MONDAY + 11 * DAY; now < end; now += every) series.measure(now, monthToDate(now));
      expect(series.opened).toEqual([]);

      const young = new SimulatedSeries();
      for (let day = 10; day < 22; day++) young.measure(MONDAY + day * DAY, monthToDate(MONDAY + day * DAY));
      young.measure(MONDAY + 22 * DAY, 12);
      expect(young.kinds).toEqual(["unusual"]);
    },
  );

  test("watches the rows of a small, steady table, in any order", () => {
    const { series, send } = unscheduled();
    const bill = (ec2: number, s3: number) => [
      { service: "EC2", cost_usd: ec2 },
      { service: "S3", cost_usd: s3 },
    ];
    steady.forEach((value, day) =>
      send({ bill: day % 2 ? bill(7 * value, value) : bill(7 * value, value).reverse() }),
    );
    expect(series.opened).toEqual([]);
    send({ bill: bill(700, 700) });
    expect(series.opened[0].message).toContain("Cost of S3 is $700; it is usually $96 to $104");
  });

  test("is under 2 in 1,000 reports for a table of 20 steady rows, and catches one row's jump", () => {
    const { falseAlarms, caught } = unusualRowRates(METRIC_MODELS[1], 15);
    expect(falseAlarms).toBeLessThan(2 / 1000);
    expect(caught).toBe(1);
  });

  test("learns a nightly spike", () => {
    const series = new SimulatedSeries();
    for (let hour = 0; hour < 24 * 30; hour++)
      series.measure(MONDAY + hour * HOUR, hour % 24 === 22 ? 900 : steady[hour % 12]);
    expect(series.opened).toHaveLength(1);
  });
});

describe("empty", () => {
  test("opens once for a table whose rows carry over, and closes when they return", () => {
    const { series, send } = unscheduled();
    for (const payload of [leads(1, 2, 3), leads(3, 1, 2, 4), leads(2, 3, 4), leads(), leads()])
      send(payload);
    expect(series.opened.map((item) => item.message)).toEqual([
      "“Leads” is empty; it had 3 rows — ops.fleet_health from watchman",
    ]);
    send(leads(2, 3, 4));
    expect(series.kinds).toEqual([]);
    send(leads());
    expect(series.kinds).toEqual(["empty"]);
  });

  test("closes once its table has long been gone, even if another empty table has taken its place", () => {
    const { series, send } = unscheduled();
    for (const payload of [leads(1, 2, 3), leads(1, 2, 3), leads(1, 2, 3), leads()]) send(payload);
    expect(series.kinds).toEqual(["empty"]);
    for (let day = 0; day < 30; day++) send({ complaints: [] });
    expect(series.kinds).toEqual([]);
  });

  test("is an ordinary day for a table of new rows", () => {
    const { series, send } = unscheduled();
    for (const payload of [leads(1, 2), leads(3, 4), leads(5, 6), leads(7, 8), leads()]) send(payload);
    expect(series.opened).toEqual([]);
  });
});

describe("the sender is warned", () => {
  test("of a lost metric or column, once, unless schema_version went up", () => {
    const { send } = unscheduled();
    send({ errors: 1, cost: 2, ...leads(1, 2) });
    expect(
      send({
        errors: 1,
        leads: [
          { company: "A", rank: 1 },
          { company: "B", rank: 2 },
        ],
      }),
    ).toEqual([expect.stringContaining('the metric "Cost"'), expect.stringContaining('the column "score"')]);
    expect(send({ errors: 1, leads: [] })).toEqual([]);
    expect(send({ errors: 1, leads: ["Call Alder about the renewal"] })).toEqual([]);
    expect(send({ failures: 1 }, { schema_version: 2 })).toEqual([]);
  });

  test("past 500 metrics, and the state stays bounded when labels keep changing", () => {
    const series = new SimulatedSeries();
    const metrics = (round: number) =>
      metricsOf(Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`r${round}n${n}`, n])));
    for (let round = 0; round < 20; round++) {
      expect(series.file(MONDAY + round, { metrics: metrics(round) })).toContainEqual(
        expect.stringContaining("500 metrics"),
      );
    }
    expect(series.memorySize).toBeLessThan(70_000);
  });

  test.each([
    ["ops.fleet_helth", true],
    ["ops.fleet-health", true],
    ["ops.fleethealth", true],
    ["osp.fleet_health", true],
    ["scout.laeds_eu", true],
    ["scout.lead_eu", true],
    ["scout.leads_us", false],
    ["ops.fleet_health2", false],
    ["ops.fleet_costs", false],
  ])("that %s looks misspelt: %s", (type, warned) => {
    expect(misspellingWarning(type, ["ops.fleet_health", "scout.leads_eu"]) !== null).toBe(warned);
  });
});

test.each([
  [0, 2],
  [3, 3],
  [30, 20],
])(
  "a series of four numbers and %i steady rows remembers under %i KB, however long it runs",
  (size, kilobytes) => {
    const { series, send } = unscheduled();
    const rows = Array.from({ length: size }, (_, n) => n + 1);
    for (let day = 0; day < 200; day++) {
      const table = leads(...rows).leads.map((row) => (size > 3 ? { ...row, cost: day / 7, seats: 9 } : row));
      send({ uptime: "99.9%", errors: day % 4, cost: 400 + day / 7, runs: 80, leads: table });
    }
    expect(series.memorySize).toBeLessThan(kilobytes * 1024);
  },
);
