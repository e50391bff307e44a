import { describe, expect, test } from "vitest";
import type { Clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { HOUR } from "@/core/time";

async function titles(caller: Clients, query: Record<string, string>) {
  const { body } = await caller.rest("GET", `/reports?${new URLSearchParams(query)}`);
  return body.reports.map((report: { title: string }) => report.title);
}

test("pages neither skip nor repeat reports filed in the same instant", async () => {
  const { scout } = await team({ clock: stoppedClock() });
  const { receipts } = await scout.api.reports.createMany.mutate({ reports: Array(25).fill(aReport()) });

  const seen = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await scout.api.reports.list.query({ limit: 5, cursor });
    await scout.api.reports.create.mutate(aReport());
    seen.push(...page.reports.map((report) => report.id));
    cursor = page.next_cursor;
  }
  expect(seen).toEqual(receipts.map((receipt) => receipt.report_id).reverse());
});

test("an after cursor finds the next report even when the last one was deleted", async () => {
  const { scout, owner } = await team();
  expect(await owner.api.reports.list.query({ after: "0" })).toEqual({ reports: [], next_cursor: "0" });

  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  const { next_cursor: after } = await owner.api.reports.list.query({ after: "0" });
  await owner.api.reports.delete.mutate({ id });
  await scout.api.reports.createMany.mutate({
    reports: [aReport({ title: "Second" }), aReport({ title: "Third" })],
  });

  expect(await titles(owner, { after: after ?? "" })).toEqual(["Second", "Third"]);
  // A script's first poll, whose variable is still empty.
  expect(await titles(owner, { after: "" })).toEqual(["Second", "Third"]);
});

test("filters narrow by agent, type, namespace, subject and status", async () => {
  const { scout, owner, agent } = await team();
  await scout.api.reports.createMany.mutate({
    reports: [
      aReport({ title: "health", report_type: "ops.health", status: "error" }),
      aReport({ title: "disk", report_type: "ops.host_a.disk", subject: "eu" }),
      aReport({ title: "lookalike", report_type: "ops.hostxa.disk" }),
      aReport({ title: "other", report_type: "opsx.health" }),
    ],
  });
  await (await agent("watchman", owner)).api.reports.create.mutate(aReport({ title: "theirs" }));

  expect(await titles(owner, { agent_name: "watchman" })).toEqual(["theirs"]);
  expect(await titles(owner, { report_type: "Ops.Health" })).toEqual(["health"]);
  expect(await titles(owner, { report_type: "ops.*" })).toEqual(["lookalike", "disk", "health"]);
  expect(await titles(owner, { report_type: "ops.host_a.*" })).toEqual(["disk"]);
  expect(await titles(owner, { subject: "eu" })).toEqual(["disk"]);
  expect(await titles(owner, { status: "error", agent_name: "" })).toEqual(["health"]);
  expect(await titles(scout, { agent_name: "watchman" })).toEqual([]);
});

test("since is inclusive and until is not, even after the clock has stepped back", async () => {
  const clock = stoppedClock("2027-01-04T00:00:00Z");
  const { scout } = await team({ clock });
  const at = (hour: number) => new Date(Date.parse("2027-01-04T00:00:00Z") + hour * HOUR).toISOString();
  const hours = [1, 2, 9, 3, 4, 2, 5, 6];
  for (const hour of hours) {
    clock.set(at(hour));
    await scout.api.reports.create.mutate(aReport({ title: String(hour) }));
  }

  for (const [since, until] of [
    [2, 4],
    [3, 10],
    [0, 2],
    [6, 9],
    [9, 10],
    [7, 8],
  ] as const) {
    const expected = hours.filter((hour) => hour >= since && hour < until).map(String);
    expect(await titles(scout, { since: at(since), until: at(until) })).toEqual(expected.reverse());
  }
});

test.for([
  ["limit=201", "limit must be at most 200"],
  ["limit=many", "limit must be a number"],
  ["status=bad", "status must be one of ok, warning, error"],
  ["cursor=abc", "cursor"],
  ["after=99999999999", "after"],
  ["after=1&cursor=1", "together"],
  ["since=yesterday-ish", "since"],
  ["subject=%00", "subject"],
])("?%s is refused by name", async ([query, message]) => {
  const { owner } = await team();
  expect(await owner.rest("GET", `/reports?${query}`)).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining(message as string) },
  });
});

describe("search", () => {
  test("finds a report as soon as it is acknowledged, until it is deleted", async () => {
    const { scout, owner, colleague, admin } = await team();
    const payload = {
      note: "Café Müller wrote from ops@alder.example",
      zh: "本周销售额增长",
      ar: "التَّقرير جاهز",
    };
    const { report_id: id } = await scout.api.reports.create.mutate(aReport({ title: "Weekly", payload }));
    await scout.api.reports.create.mutate(aReport({ title: "Unrelated" }));

    for (const search of ["CAFE mull", "week", "ops@alder.example", "销售", "تقرير", '"cafe" -wrote*']) {
      expect(await titles(owner, { search }), search).toEqual(["Weekly"]);
    }
    for (const search of ["cafe OR unrelated", "afe", "scout", "_scout", '"']) {
      expect(await titles(owner, { search }), search).toEqual([]);
    }
    expect(await titles(colleague, { search: "cafe" })).toEqual([]);
    const { reports } = await admin.api.reports.list.query({ search: "muller" });
    expect(reports[0]?.passage?.text).toContain("Café Müller");

    await owner.api.reports.delete.mutate({ id });
    expect(await titles(owner, { search: "cafe" })).toEqual([]);
  });

  test("takes a phrase in quotes, a page at a time", async () => {
    const { scout, owner } = await team();
    const notes = [
      "Past **due** now",
      "due in the past",
      "past duels",
      "past-due",
      ["past", "due"],
      "due, past",
    ];
    for (const [at, note] of notes.entries())
      await scout.api.reports.create.mutate(aReport({ title: `R${at}`, payload: { note } }));

    expect(await titles(owner, { search: "past due" })).toHaveLength(6);
    const first = await owner.api.reports.list.query({ search: "“past due”", limit: 1 });
    expect(first.reports).toMatchObject([{ title: "R3", passage: { matches: [{ start: 6, end: 14 }] } }]);
    expect(await titles(owner, { search: '"past due"', limit: 1, cursor: first.next_cursor })).toEqual([
      "R0",
    ]);
    expect(await titles(owner, { search: '"past due"', limit: 2, after: "0" })).toEqual(["R0", "R3"]);
  });

  test("finds dates and prices as a page shows them", async () => {
    const { scout, owner } = await team();
    const payloads = {
      Date: { due: "2026-12-14", cost_usd: 48000 },
      Night: { at: "2026-12-15T03:00:00Z", cost_cents: 120450 },
      Epoch: { created_at: Date.UTC(2026, 11, 14, 12) / 1000, price: 1204.5 },
      Prose: { note: "Signed on December 14th, 2026." },
      Other: { due: "2026-12-21", seats: 14 },
    };
    for (const [title, payload] of Object.entries(payloads))
      await scout.api.reports.create.mutate(aReport({ title, payload }));

    expect(await titles(owner, { search: "14 Dec 2026" })).toEqual(["Prose", "Epoch", "Date"]);
    expect(await titles(owner, { search: "14 Dec 2026, 19:00", timezone: "America/Los_Angeles" })).toEqual([
      "Night",
    ]);
    expect(await titles(owner, { search: "14 Dec 2025" })).toEqual([]);
    expect(await titles(owner, { search: '"$48,000.00"' })).toEqual(["Date"]);
    expect(await titles(owner, { search: "$1,204.50" })).toEqual(["Epoch", "Night"]);
    await expect(owner.api.reports.list.query({ search: "14 Dec", timezone: "Mars" })).rejects.toThrow(
      /time zone/,
    );
  });

  test("drops no word of the longest query", async () => {
    const { scout, owner } = await team();
    const text = Array.from({ length: 990 }, (_, at) => String.fromCharCode(0x4e00 + at)).join("");
    await scout.api.reports.create.mutate(aReport({ title: "Long", payload: `${text} end` }));
    expect(await titles(owner, { search: `${text} end` })).toEqual(["Long"]);
    expect(await titles(owner, { search: `${text} other` })).toEqual([]);
  });

  test("finds a large report by its first and last words together, in its place among small ones", async () => {
    const { scout, owner } = await team({ jobs: ["search"] });
    const words = Array.from({ length: 30_000 }, (_, index) => `w${index.toString(36)}`);
    await scout.api.reports.create.mutate(aReport({ title: "Before", payload: "alpha omega" }));
    const { report_id: id } = await scout.api.reports.create.mutate(
      aReport({ title: "Large", payload: `alpha ${words.join(" ")} omega` }),
    );
    await scout.api.reports.create.mutate(aReport({ title: "After", payload: "alpha omega" }));

    await eventually(async () =>
      expect(await titles(owner, { search: "alpha omega" })).toEqual(["After", "Large", "Before"]),
    );
    await owner.api.reports.delete.mutate({ id });
    expect(await titles(owner, { search: "alpha omega" })).toEqual(["After", "Before"]);
  });
});

test("a member's lists are the admin's less what is hidden, however common the type and whoever filed last", async () => {
  const { scout, owner, admin, colleague, agent } = await team({ env: { DEBRIEF_RATE_LIMIT: "0" } });
  const [second, hidden] = [await agent("second", owner), await agent("hidden", colleague)];
  const burst = (length: number) => ({
    reports: Array.from({ length }, (_, index) =>
      aReport({
        title: index % 2 ? "odd one" : "even one",
        report_type: index % 10 ? "ops.health" : "ops.incident",
        status: index % 7 ? "ok" : "error",
      }),
    ),
  });
  for (const [sender, length] of [
    [hidden, 900],
    [scout, 12],
    [hidden, 40],
    [second, 9],
    [hidden, 300],
  ] as const)
    await sender.api.reports.createMany.mutate(burst(length));

  for (const filters of [
    { report_type: "ops.health" },
    { report_type: "ops.incident" },
    { report_type: "ops.*", status: "error" },
    { search: "odd" },
    { search: "even", report_type: "ops.incident" },
  ] as const) {
    const of = async (agent_name: string) =>
      (await admin.api.reports.list.query({ ...filters, agent_name })).reports;
    const expected = [...(await of("second")), ...(await of("scout"))];
    const list = async (paging: object) =>
      (await owner.api.reports.list.query({ ...filters, ...paging })).reports;

    expect(expected.length).toBeGreaterThan(2);
    expect(await list({})).toEqual(expected);
    expect(await list({ cursor: expected[0]?.cursor })).toEqual(expected.slice(1));
    expect(await list({ cursor: expected.at(-1)?.cursor })).toEqual([]);
    expect(await list({ after: "0" })).toEqual(expected.toReversed());
  }
});

test("a search of all but a few agents leaves out only those, however alike the names and words are", async () => {
  const { agent, owner, colleague } = await team();
  const shown = ["crew-1", "crew.a", "crew_b", ...Array.from({ length: 15 }, (_, n) => `other-${n}`)];
  for (const name of ["crew", ...shown]) {
    const filer = await agent(name, name === "crew" ? owner : colleague);
    await filer.api.reports.create.mutate(
      aReport({ title: name, payload: { note: "Alder, _crew, _scout" } }),
    );
  }
  expect(await titles(colleague, { search: "alder" })).toEqual(shown.toReversed());
});
