import { expect, test } from "vitest";
import pairs from "#test/fixtures/changes.json";
import type { Json } from "@/core/json/value";
import { compareReports } from "./compare";

const report = (payload: Json) => ({ report_type: "test.report", display_hint: null, payload });

/** The changes in the last of these payloads. */
function changesIn(...payloads: Json[]) {
  const [after = null, before = null, ...earlier] = payloads.toReversed();
  return compareReports(report(before), report(after), { earlier: earlier.map(report) });
}
const lineOf = (...payloads: Json[]) => changesIn(...payloads).summary;

test.each<[keyof typeof pairs, string]>([
  ["new tickets from repeat customers", "3 new escalations; the earlier 3 are not in this report"],
  ["tasks are reassigned", "3 tasks changed"],
  ["search positions", "crm position 1 → 3; hr position 2 → 1; 1 more"],
  ["an incident is resolved", "Queue is stuck: status open → resolved; 1 incident gone, 1 changed"],
  ["a name comes twice", "1 new lead, 2 changed; Birch score 60 → 66; Alder score 50 → 55"],
  ["two services become one", "1 service gone"],
  [
    "every cost moves a little and one a lot",
    "Month to date › Spent $1,097 → $2,297; EC2 $700 → $746; total cost $1,097 → $1,149; 7 more",
  ],
  ["one failure among timings", "test.shop.check_4: status pass → fail; 5 more"],
  ["total row has no metric", "total lines 90% → 70%; src/a.ts lines 91.7% → 58.3%"],
  ["status object changes", "Renew the certificate: status Waiting → Closed"],
  ["wide row status changes", "pay_1: status processing → failed"],
])("%s", (name, line) => {
  expect(lineOf(...(pairs[name] as Json[]))).toBe(line);
});

test("a number is judged against how far it usually moves", () => {
  const days = [
    [100, 9000],
    [40, 9010],
    [130, 8995],
    [60, 9005],
    [120, 9400],
  ].map(([visits = 0, users = 0]) => ({ visits, users }));
  expect(lineOf(...days)).toBe("Users 9,005 → 9,400; visits 60 → 120");
  expect(lineOf(...days.slice(-2))).toBe("Visits 60 → 120; users 9,005 → 9,400");

  const tables = days.map(({ visits, users }) => ({
    plans: [
      { plan: "Free", seats: visits * 50 },
      { plan: "Team", seats: users },
    ],
  }));
  expect(lineOf(...tables)).toMatch(/^Team seats 9,005 → 9,400/);
});

test("a running total that grows as usual is no news, and a small cost that jumps is", () => {
  const days = (last: number) =>
    [0.4, 0.5, 0.3, 0.4, last].map((cost, at) => ({
      spent_usd: 1000 * (at + 1) + at ** 2,
      agent_cost_usd: cost,
    }));
  expect(lineOf(...days(40))).toMatch(/^Agent cost/);
  expect(changesIn(...days(0.5)).notability).toBeLessThan(0.1);
  expect(changesIn(...days(40)).notability).toBeGreaterThan(0.7);
});

test("a window of days that moves on comes after a number that jumped", () => {
  const upTo = (last: number, refunds: number) => ({
    refunds,
    days: [3, 2, 1, 0].map((back) => ({ day: `2026-12-${last - back}`, orders: last - back })),
  });
  expect(lineOf(upTo(20, 100), upTo(21, 400))).toMatch(/^Refunds 100 → 400; 1 new/);
});

test("a change of state comes before any timing, and like changes are told together", () => {
  const run = (status: string, duration_ms: number) => ({
    duration_ms,
    checks: ["dns", "tls", "login"].map((name) => ({ name, status: name === "dns" ? "pass" : status })),
  });
  expect(lineOf(...[5, 5, 5, 5].map((ms) => run("pass", ms)), run("fail", 90_000))).toBe(
    "tls and 1 more: status pass → fail; duration 5 ms → 90,000 ms",
  );
});

test("a rank is no change while other values explain it", () => {
  const board = (...rows: [string, number][]) => ({
    players: rows.map(([name, points], at) => ({ rank: at + 1, name, points })),
  });
  expect(lineOf(board(["Ash", 9], ["Box", 5]), board(["Box", 12], ["Ash", 9]))).toBe("Box points 5 → 12");
  expect(lineOf(board(["Ash", 9], ["Box", 5]), board(["Yew", 12], ["Ash", 9], ["Box", 5]))).toBe(
    "1 new player",
  );
  expect(lineOf(board(["Ash", 9], ["Box", 9]), board(["Box", 9], ["Ash", 9]))).toBe("No changes");
});

test("a line has no ISO times", () => {
  expect(lineOf({ renews_on: "2026-12-01" }, { renews_on: "2027-01-09T08:30:00.000Z" })).toBe(
    "Renews on 1 Dec 2026 → 9 Jan 2027 08:30 UTC",
  );
});

test.each(["INV-2026-12-21", "2026-12-21.csv", "logs/2026-12-21", "2026-02-30"])(
  "%s is no date, and stays as it was sent",
  (sent) => {
    expect(lineOf({ newest: "first" }, { newest: sent })).toBe(`Newest first → ${sent}`);
  },
);

test("a change deep in a long cell is named, and is still there when the cell is cut short", () => {
  const hosts = (retries: number) => ({
    hosts: ["web", "db"].map((name) => ({
      name,
      rules: [{ note: "x".repeat(900), retries: name === "db" ? retries : 0 }, 7],
    })),
  });
  const { summary, tables } = changesIn(hosts(3), hosts(4));
  expect(summary).toBe("db: rules retries 3 → 4");
  const [cell] = tables[0]?.changed_rows[0]?.cells ?? [];
  expect(cell?.before).not.toEqual(cell?.after);
});

test("other spellings of the same keys, and another unit, are no change", () => {
  const before = { error_count: 3, deploy_region: "eu", host_list: [{ host_name: "web", latency_ms: 1200 }] };
  expect(
    lineOf(before, { errorCount: 3, deployRegion: "eu", hostList: [{ latencyS: 1.2, hostName: "web" }] }),
  ).toBe("No changes");
});

test("keyed records that dwindle to none, or grow from one, are rows throughout", () => {
  const [api, db] = [
    { errors: 1, region: "eu" },
    { errors: 0, region: "us" },
  ];
  expect(lineOf({ services: { api } }, { services: { api, db } })).toBe("1 new service");
  expect(lineOf({ services: { api, db } }, { services: {} })).toBe("2 services gone");
});

test("a payload that is itself records kept by key tells each change once", () => {
  const before = { api: { errors: 1, status: "ok" }, db: { errors: 0, status: "ok" } };
  expect(lineOf(before, { api: { errors: 1, status: "down" } })).toBe(
    "api: status ok → down; 1 row gone, 1 changed",
  );
});

test("an open incident is found again under a later time, but each night's backup is a new event", () => {
  const list = (title: string, status: string, day: number) => ({
    incidents: [{ updated_at: `2026-12-${day}T08:00:00Z`, title, status }],
  });
  expect(lineOf(list("Disk is full", "open", 20), list("Disk is full", "resolved", 21))).toBe(
    "Disk is full: status open → resolved",
  );
  expect(lineOf(list("Backup ran", "ok", 20), list("Backup ran", "failed", 21))).toBe("1 new incident");
});

test("numbers are told as they were written", () => {
  const run = (took: string, arr: string) => ({ arr, jobs: [{ job: "build", took }] });
  const { summary, metrics } = changesIn(run("7m 18s", "$1.2M"), run("1h 2m", "$1.35M"));
  expect(summary).toBe("build took 7m 18s → 1h 2m; ARR $1.2M → $1.35M");
  expect(metrics).toMatchObject([{ before: 1_200_000, before_text: "$1.2M", after_text: "$1.35M" }]);
});

test.each(["#", "No.", "ticket", "Order #"])(
  "a new number under %s is a new row, whatever its subject",
  (key) => {
    const list = (...rows: [number, string][]) => ({
      tickets: rows.map(([number, subject]) => ({ [key]: number, subject })),
    });
    expect(lineOf(list([901, "Refund"], [902, "Slow"]), list([902, "Slow"], [903, "Refund"]))).toBe(
      "1 new ticket, 1 gone",
    );
  },
);

test("a row is compared with the namesake most like it", () => {
  const people = (...rows: [string, string, number][]) => ({
    reps: [...rows, ["Al", "Rome", 1], ["Bo", "Oslo", 2]].map(([name, city, deals]) => ({
      name,
      city,
      deals,
    })),
  });
  expect(lineOf(people(["Sam", "Paris", 5]), people(["Sam", "Austin", 40], ["Sam", "Paris", 6]))).toBe(
    "1 new rep, 1 changed; Sam deals 5 → 6",
  );
});

test("earlier and gone amounts keep the currency of their own row", () => {
  const list = (...rows: [string, number, string][]) => ({
    invoices: rows.map(([invoice, amount, currency]) => ({ invoice, amount, currency })),
  });
  const { summary, tables } = changesIn(
    list(["A", 100, "EUR"], ["B", 5000, "JPY"], ["C", 7, "USD"]),
    list(["A", 100, "USD"], ["C", 7, "USD"]),
  );
  expect(summary).toContain("A 100 EUR → 100 USD");
  expect(tables[0]?.removed_rows[0]?.row).toEqual(["B", "5,000 JPY", "JPY"]);
  expect(tables[0]?.changed_rows[0]?.cells[0]).toEqual({ column: 1, before: "100 EUR", after: 100 });
});

test("a text that was not there before is added, not edited", () => {
  expect(lineOf({ errors: 1 }, { errors: 1, summary: "The API was **down**." })).toBe("Summary added");
});

test("a row's new state is told beside a number of its that moved far", () => {
  const bill = (cost_usd: number, status: string) => ({ lines: [{ service: "EC2", cost_usd, status }] });
  const usual = [310, 311, 310, 312, 310].map((cost) => bill(cost, "ok"));
  expect(lineOf(...usual, bill(589, "over budget"))).toBe("EC2 $310 → $589; EC2: status ok → over budget");
});
