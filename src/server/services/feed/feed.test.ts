import { expect, test } from "vitest";
import type { Clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { aReport } from "#test/examples";
import { day, file, seriesIdOf } from "#test/series";
import { team } from "#test/server";
import type { FeedEntry } from "@/core/feed/entry";

const UNLIMITED = { DEBRIEF_RATE_LIMIT: "0" };
const check = (report_type: string, more = {}) =>
  aReport({ report_type, title: "All up", payload: { up: 3 }, ...more });
const fileAll = async (agent: Clients, reports) =>
  (await agent.api.reports.createMany.mutate({ reports })).receipts;
const rowOf = ({ report, run }: FeedEntry) => `${report.title} ×${run?.count ?? 1}`;
const rows = async (reader: Clients, filters = {}) =>
  (await reader.api.feed.list.query(filters)).entries.map(rowOf);
const titles = async (reader: Clients, query: string) =>
  (await reader.rest("GET", `/reports?${query}`)).body.reports.map(({ title }) => title);

async function allEntries(reader: Clients, filters = {}) {
  const entries: FeedEntry[] = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await reader.api.feed.list.query({ ...filters, cursor });
    entries.push(...page.entries);
    cursor = page.next_cursor;
  }
  return entries;
}

test("a day of two series that report every minute, among other agents, is one short page", async () => {
  const { owner, scout, agent } = await team({ clock: stoppedClock("2027-01-04T12:00:00Z"), env: UNLIMITED });
  const others = await agent("others", owner);
  for (let hour = 0; hour < 12; hour++) {
    await fileAll(
      scout,
      Array(120)
        .fill([check("ops.up"), check("ops.queue", { title: "Queue" })])
        .flat(),
    );
    if (hour < 11) await file(others, { n: 1 }, { title: "Brief", subject: `desk ${hour}` });
    if (hour === 8)
      await fileAll(scout, Array(4).fill(check("ops.up", { title: "API down", status: "error" })));
  }

  const page = await owner.api.feed.list.query();
  expect(page.next_cursor).toBeNull();
  const scouts = page.entries.filter(({ report }) => report.agent_name === "scout");
  expect(page.entries.length - scouts.length).toBe(11);
  // The last error stands alone, because its attention item points to it.
  expect(scouts.map(rowOf)).toEqual([
    "Queue ×1440",
    "All up ×360",
    "API down ×1",
    "API down ×3",
    "All up ×1080",
  ]);
  for (const limit of [1, 4]) expect(await allEntries(owner, { limit })).toEqual(page.entries);
});

test("a run opens to its own reports alone, and a page can be read again as it was", async () => {
  const { owner, scout } = await team({ clock: stoppedClock() });
  const receipts = await fileAll(
    scout,
    Array(5)
      .fill([check("ops.up"), check("ops.up", { subject: "eu" })])
      .flat(),
  );
  const page = await owner.api.feed.list.query();
  await fileAll(scout, [check("ops.up")]);
  expect(await owner.api.feed.list.query({ cursor: page.start_cursor ?? "" })).toEqual(page);

  const run = {
    id: page.entries[1]?.report.id ?? "",
    oldest_cursor: page.entries[1]?.run?.oldest_cursor ?? "",
  };
  const first = await owner.api.feed.run.query({ ...run, limit: 3 });
  const rest = await owner.api.feed.run.query({ ...run, cursor: first.next_cursor ?? "" });
  expect([...first.reports, ...rest.reports].map(({ id }) => id)).toEqual(
    [6, 4, 2, 0].map((at) => receipts[at]?.report_id),
  );
  expect(rest.next_cursor).toBeNull();
});

test("runs end at the reader's midnight, and a backfill's gives its whole period", async () => {
  const clock = stoppedClock("2027-01-04T18:00:00Z");
  const { owner, scout } = await team({ clock });
  await fileAll(
    scout,
    [21, 23, 22].map((date) => check("ops.up", day(date))),
  );
  clock.set("2027-01-04T18:30:00Z");
  await fileAll(
    scout,
    [24, 25, 26].map((date) => check("ops.up", day(date))),
  );

  expect((await owner.api.feed.list.query()).entries).toMatchObject([
    { day: "2027-01-04", run: { count: 6, period_start: "2026-12-21", period_end: "2026-12-26" } },
  ]);
  expect((await owner.api.feed.list.query({ timezone: "Asia/Kathmandu" })).entries).toMatchObject([
    { day: "2027-01-05", run: { count: 3 } },
    { day: "2027-01-04", run: { count: 3 } },
  ]);
});

test("a day too busy to read at once is folded in parts, with no report lost or repeated", async () => {
  const { owner, scout } = await team({ clock: stoppedClock(), env: UNLIMITED });
  for (let batch = 0; batch < 6; batch++) await fileAll(scout, Array(900).fill(check("ops.up")));
  expect((await allEntries(owner)).map(rowOf)).toEqual(["All up ×5000", "All up ×400"]);
});

test("opening a report reads it and all before it in its series, for that person alone", async () => {
  const { owner, admin, scout } = await team({ clock: stoppedClock() });
  const receipts = await fileAll(
    scout,
    [1, 2, 3, 4].map((n) => check("ops.up", { title: `Check ${n}` })),
  );
  await file(scout, { n: 1 });
  for (const at of [2, 0]) await owner.api.changes.visit.mutate({ id: receipts[at]?.report_id ?? "" });

  const counts = async (reader: Clients) =>
    (await reader.api.feed.list.query()).entries.map((each) => each.unread_count);
  expect([await counts(owner), await counts(admin), await counts(scout)]).toEqual([
    [1, 1],
    [1, 4],
    [0, 0],
  ]);
  expect(await titles(owner, "unread=true")).toEqual(["Health", "Check 4"]);
  expect(await titles(owner, "unread=true&search=check")).toEqual(["Check 4"]);
  expect((await scout.rest("GET", "/reports?unread=true")).body.message).toContain("for people");

  await owner.api.catchUp.markRead.mutate({ as_of: (await owner.api.catchUp.get.query()).as_of });
  expect([await counts(owner), await titles(owner, "unread=true")]).toEqual([[0, 0], []]);
});

test("thousands of unread reports are told from those that are read", async () => {
  const { owner, scout } = await team({ clock: stoppedClock(), env: UNLIMITED });
  for (let batch = 0; batch < 3; batch++) await fileAll(scout, Array(700).fill(check("ops.up")));
  await owner.api.changes.visit.mutate({ id: await file(scout, { n: 1 }) });
  expect(await rows(owner, { unread: true })).toEqual(["All up ×2100"]);
});

test("lists narrow to several agents that the caller may read, and to pinned reports", async () => {
  const { owner, admin, scout, agent } = await team({ clock: stoppedClock() });
  const receipts = await fileAll(
    scout,
    [1, 2, 3].map((n) => check("ops.up", { title: `Check ${n}` })),
  );
  await file(await agent("clerk", owner), {}, { title: "Clerk" });
  await file(await agent("third", owner), {}, { title: "Third" });
  await file(await agent("secret", admin), {}, { title: "Secret" });
  await owner.api.reports.pin.mutate({ id: receipts[1]?.report_id ?? "", pinned: true });

  for (const query of [
    "agent_name=clerk,third,secret",
    "agent_name=clerk&agent_name=third",
    "agent_name=third,%20clerk,",
  ])
    expect(await titles(owner, query)).toEqual(["Third", "Clerk"]);
  expect(await titles(owner, "agent_name=secret")).toEqual([]);
  expect(await titles(owner, "pinned=true")).toEqual(["Check 2"]);
  expect(await titles(owner, "pinned=false&agent_name=scout")).toEqual(["Check 3", "Check 1"]);
  expect(await rows(owner, { agent_name: "scout" })).toEqual(["Check 3 ×1", "Check 2 ×1", "Check 1 ×1"]);
});

test("muting hides a series' routine from one person's feed, and none of its trouble", async () => {
  const { owner, colleague, scout } = await team({ clock: stoppedClock() });
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  const id = await seriesIdOf(owner, await file(scout, { errors: 0 }));
  await colleague.api.series.mute.mutate({ id, muted: true });
  await file(scout, { errors: 9 }, { title: "Down", status: "error" });

  expect(await rows(colleague)).toEqual(["Down ×1"]);
  expect((await colleague.api.attention.list.query()).items).toHaveLength(1);
  for (const filters of [{ agent_name: "scout" }, { search: "errors" }])
    expect(await rows(colleague, filters)).toEqual(["Down ×1", "Health ×1"]);
  expect(await titles(colleague, "")).toEqual(["Down", "Health"]);
  expect(await rows(owner)).toEqual(["Down ×1", "Health ×1"]);
  expect((await colleague.api.series.list.query()).series).toMatchObject([
    { muted: true, is_new: false, trouble: 2 },
  ]);

  expect((await colleague.api.series.muted.query()).series).toMatchObject([{ id, agent_name: "scout" }]);
  await owner.api.agents.unshare.mutate({ name: "scout", email: colleague.email });
  expect((await colleague.api.series.muted.query()).series).toEqual([]);
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  await colleague.api.series.mute.mutate({ id, muted: false });
  expect(await rows(colleague)).toHaveLength(2);
});
