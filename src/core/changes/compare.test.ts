import { describe, expect, test } from "vitest";
import type { Json } from "@/core/json/value";
import { compareReports } from "./compare";

const report = (payload: Json) => ({ report_type: "test.report", display_hint: null, payload });
const compare = (before: Json, after: Json, earlier?: Json) =>
  compareReports(report(before), report(after), { earlier: earlier ? [report(earlier)] : [] });
const leads = (...names: string[]) => names.map((company) => ({ company, score: company.length }));

test("one line sums up rows and metrics", () => {
  const changes = compare(
    { leads: leads("Alder", "Birch"), errors: 3, uptime: "99%" },
    { leads: leads("Cedar", "Birch", "Dunmore", "Elm"), errors: 7, uptime: "99%" },
  );
  expect(changes.summary).toBe("3 new leads, 1 gone; errors 3 → 7");
  expect(changes.tables[0]).toMatchObject({
    added_ranges: [
      [0, 1],
      [2, 4],
    ],
    removed_rows: [{ row: ["Alder", 5] }],
  });
});

test("a changed unit is shown with both units", () => {
  expect(compare({ latency: "900 ms" }, { latency: "1.2 s" }).summary).toBe("Latency 900 ms → 1.2 s");
});

test("facts, events and metrics that come or go are told", () => {
  const deploy = { ts: "2026-12-01T10:00:00Z", label: "Deployed" };
  const changes = compare(
    { region: "eu-west", retries: 2, events: [deploy] },
    { region: "us-east", events: [deploy, { ts: "2026-12-02T10:00:00Z", label: "Rolled back" }] },
  );
  expect(changes.facts).toEqual([{ label: "Region", before: "eu-west", after: "us-east" }]);
  expect(changes.metrics).toContainEqual(
    expect.objectContaining({ label: "Retries", before: 2, after: null }),
  );
  expect(changes.timelines[0]?.added_events.map((event) => event.label)).toEqual(["Rolled back"]);
});

test("the time and id of a run are no change, but a renewal date is", () => {
  const run = (day: string) => ({ generated_at: day, run_id: `run-${day}`, renews_on: day, errors: 0 });
  expect(compare(run("2026-12-01"), run("2026-12-02")).facts.map(({ label }) => label)).toEqual([
    "Renews on",
  ]);
});

describe("rows", () => {
  const counts = (before: Json, after: Json, earlier?: Json) => {
    const [table] = compare({ items: before }, { items: after }, earlier && { items: earlier }).tables;
    return [table?.added ?? 0, table?.removed ?? 0, table?.changed ?? 0];
  };

  test("a new order, row number or time of checking is no change", () => {
    const ranked = (names: string[], day: string) =>
      names.map((name, at) => ({ id: at + 1, name, last_checked: day, updated_at: day }));
    const changes = compare(
      ranked(["Ash", "Box", "Yew"], "2026-12-01"),
      ranked(["Yew", "Ash", "Box"], "2026-12-02"),
    );
    expect(changes.summary).toBe("No changes");
  });

  test("a due date that moves in every row is a change", () => {
    const tasks = (due: string) => ["Audit", "Launch"].map((task) => ({ task, due }));
    expect(counts(tasks("2026-12-01"), tasks("2026-12-09"))).toEqual([0, 0, 2]);
  });

  test("an id survives a rename, and a name survives ids made afresh", () => {
    const hosts = (...pairs: string[][]) => pairs.map(([id = "", name = ""]) => ({ id, name }));
    expect(counts(hosts(["a1", "web"], ["b2", "db"]), hosts(["a1", "www"], ["b2", "db"]))).toEqual([0, 0, 1]);
    expect(counts(hosts(["a1", "web"], ["b2", "db"]), hosts(["c3", "web"], ["d4", "db"]))).toEqual([0, 0, 2]);
  });

  test("1, 2, 3 is an id while rows keep their number", () => {
    const tasks = (...names: string[]) => names.map((name, at) => ({ id: at + 1, name }));
    expect(counts(tasks("Audit", "Launch"), tasks("Audit", "Relaunch", "Review"))).toEqual([1, 0, 1]);
  });

  test("neither a status nor another thing's id identifies a row", () => {
    const tasks = (...rows: string[][]) =>
      rows.map(([status = "", task = "", owner_id = ""]) => ({ status, task, owner_id }));
    const before = tasks(["open", "Audit", "u1"], ["done", "Launch", "u2"]);
    expect(counts(before, tasks(["open", "Review", "u1"], ["done", "Launch", "u2"]))).toEqual([1, 1, 0]);
  });

  test("new orders are new, though a customer returns", () => {
    const orders = (from: number, ...names: string[]) =>
      names.map((customer, at) => ({ order_id: from + at, customer }));
    expect(counts(orders(500, "Ash", "Box", "Elm"), orders(503, "Ash", "Oak", "Yew"))).toEqual([3, 0, 0]);
  });

  test("a position in a ranking outside the table is a change", () => {
    const keywords = (position: number) => [
      { keyword: "crm", position },
      { keyword: "erp", position: 32 },
    ];
    expect(counts(keywords(14), keywords(3))).toEqual([0, 0, 1]);
  });

  test("two columns identify a row where one does not", () => {
    const sales = (last: number) => [
      { region: "EU", plan: "Team", seats: 1 },
      { region: "EU", plan: "Solo", seats: 2 },
      { region: "US", plan: "Team", seats: last },
    ];
    expect(counts(sales(3), sales(9))).toEqual([0, 0, 1]);
  });

  test("the sender's key wins", () => {
    const table = (rows: Json) => ({ columns: ["name", "desk"], rows, key: "desk" });
    expect(
      counts(
        table([
          ["Ana", "A"],
          ["Bo", "B"],
        ]),
        table([
          ["Cy", "A"],
          ["Bo", "B"],
        ]),
      ),
    ).toEqual([0, 0, 1]);
  });

  test("each day's own rows are new, and none is gone, though stages and row numbers repeat", () => {
    const day = (...names: string[]) =>
      names.map((company, at) => ({ id: at + 1, company, stage: ["new", "won"][at] ?? "" }));
    const [monday, tuesday = {}, wednesday = {}] = [day("Oak"), day("Ash", "Box"), day("Elm", "Yew")].map(
      (leads) => ({
        leads,
      }),
    );
    expect(compare(tuesday, wednesday, monday).summary).toBe("2 new leads");
    expect(compare(tuesday, wednesday).summary).toBe("2 new leads; the earlier 2 are not in this report");
    expect(counts(day("Elm", "Yew"), [], day("Ash", "Box"))).toEqual([0, 0, 0]);
  });

  test("rows that used to carry over are gone, even when all go at once", () => {
    expect(counts(leads("Ash", "Box"), leads("Elm", "Yew"), leads("Ash", "Oak"))).toEqual([2, 2, 0]);
    expect(counts(leads("Ash", "Box"), [], leads("Ash", "Oak"))).toEqual([0, 2, 0]);
  });

  test("a new column is told once, and changes no row", () => {
    const [table] = compare(
      leads("Ash", "Box"),
      leads("Ash", "Box").map((lead) => ({ ...lead, tier: "A" })),
    ).tables;
    expect(table).toMatchObject({ changed: 0, added_columns: ["Tier"] });
  });

  test("the answer stays small while its counts stay exact", () => {
    const rows = (note: string) =>
      Array.from({ length: 3000 }, (_, n) => ({ name: `n${n}`, note: note.repeat(500) }));
    const changes = compare(rows("a "), rows("b "));
    expect(changes.tables[0]?.changed).toBe(3000);
    expect(JSON.stringify(changes).length).toBeLessThan(400_000);
  });
});

describe("text", () => {
  const texts = (before: string, after: string) => compare({ markdown: before }, { markdown: after }).texts;

  test("texts that are mostly alike show their edits, word by word", () => {
    const policy = (days: number) => `# Refunds\n\nThe window is ${days} days.\n\nAll other pages agree.`;
    expect(texts(policy(14), policy(30))[0]?.edits).toEqual([
      [
        { kind: "same", text: "The window is " },
        { kind: "removed", text: "14" },
        { kind: "added", text: "30" },
        { kind: "same", text: " days." },
      ],
    ]);
  });

  test("a text written afresh shows no edits", () => {
    expect(
      texts("# Monday\n\nMatch the new price, or hold.", "# Tuesday\n\nInvoices went out late."),
    ).toMatchObject([{ rewritten: true, edits: [] }]);
  });

  test.each([
    [
      "lines that all differ",
      (salt: string) => Array.from({ length: 50_000 }, (_, n) => `line ${n} of ${salt}`).join("\n"),
    ],
    ["one endless line", (salt: string) => `${"a b ".repeat(200_000)}${salt}`],
    [
      "two lines in turn",
      (salt: string) => `${(salt === "x" ? "a\nb\n" : "b\nb\na\n").repeat(100_000)}${salt}`,
    ],
  ])("%s give a short answer", (_, text) => {
    const found = texts(text("x"), text("y"));
    expect(found).toHaveLength(1);
    expect(JSON.stringify(found).length).toBeLessThan(100_000);
  });
});
