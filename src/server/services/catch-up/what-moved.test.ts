import { describe, expect, test } from "vitest";
import { catchingUp, down, summaries } from "#test/catch-up";
import { aReport } from "#test/examples";
import { day, file, seriesIdOf } from "#test/series";
import { isEmpty, sectionsOf, tallyOf } from "@/core/catch-up/sections";
import { DAY } from "@/core/time";
import { personOf } from "@/server/access/actor";
import { getCatchUp } from "./get";

describe("what moved", () => {
  test("is measured from the last report that was seen, and not from the one before the latest", async () => {
    const { later, readAll, unread, owner, clock } = await catchingUp();
    const seen = await later({ errors: 3 });
    await readAll();
    const since = new Date(+clock.now() + 1).toISOString();
    await later({ errors: 40 });
    const latest = await later({ errors: 40 });

    const entry = {
      report_count: 2,
      report_id: latest,
      previous_id: seen,
      summary: "Errors 3 → 40",
      routine: false,
    };
    expect((await unread()).series).toMatchObject([entry]);
    expect((await owner.api.catchUp.get.query({ since })).series).toMatchObject([entry]);
    expect((await unread()).series[0]?.url).toMatch(`/reports/${latest}?against=${seen}`);
  });

  test("starts from the first report of a series that began meanwhile, and says what a lone report holds", async () => {
    const { later, unread } = await catchingUp();
    for (const errors of [3, 40, 40]) await later({ errors });
    await later({ pages: 12, broken: 2 }, { report_type: "ops.crawl" });

    expect(summaries(await unread())).toEqual(["Errors 3 → 40", "Pages 12; Broken 2"]);
  });

  test("tells of a number that went and came back, which is news while no item could have said so", async () => {
    const { later, readAll, unread } = await catchingUp();
    async function after(...counts: number[]) {
      await readAll();
      for (const errors of counts) await later({ errors, checks: 12 });
      const [{ summary, routine }] = (await unread()).series;
      return [summary, routine];
    }
    await later({ errors: 3, checks: 12 });
    expect(await after(400, 3)).toEqual(["Errors 3 → 400 → 3", false]);
    expect(await after(3, 3)).toEqual(["No changes", true]);
    expect(await after(4, 3)).toEqual(["Errors 3 → 4 → 3", true]);
    expect(await after(300, 4)).toEqual(["Errors 3 → 4. In between: Errors 3 → 300 → 4", false]);

    await after(...Array.from({ length: 15 }, (_, run) => run % 5));
    expect(await after(0, 4)).toEqual(["Errors 4 → 0 → 4", true]);
  });

  test("finds a spike among hundreds of reports, and none from before the span", async () => {
    const { scout, readAll, unread } = await catchingUp();
    const fileWith = (spike: number) =>
      scout.rest("POST", "/reports/batch", {
        reports: Array.from({ length: 100 }, (_, run) =>
          aReport({ payload: { errors: run === 40 ? spike : 3 } }),
        ),
      });
    for (const spike of [900, 3, 3]) await fileWith(spike);
    await readAll();
    for (const spike of [3, 400, 3, 3]) await fileWith(spike);
    expect(summaries(await unread())).toEqual(["Errors 3 → 400 → 3"]);
  });

  test("comes in order of how notable it is, with frequent small moves as routine and a daily brief as news", async () => {
    const { later, readAll, unread, clock } = await catchingUp();
    const uptime = (run: number) =>
      later({ up: 3, latency_ms: 120 + (run % 3) * 4 }, { report_type: "a.uptime" });
    const brief = (text: string) => later({ markdown: text }, { report_type: "b.brief" });
    const job = (state: string) =>
      later(
        [
          { job: "backup", state },
          { job: "sync", state: "passing" },
        ],
        { report_type: "c.jobs" },
      );
    for (let run = 0; run < 6; run++) await uptime(run);
    await Promise.all([
      brief("A quiet week."),
      job("passing"),
      later({ free: 9 }, { report_type: "d.disk" }),
    ]);
    await readAll();

    for (let run = 0; run < 8; run++) await uptime(run);
    await job("failed");
    await later({ free: 8 }, { report_type: "d.disk", status: "warning" });
    for (const text of [
      "Sales rose.",
      "Two renewals.",
      "An offer went out.",
      "The board meets soon.\n\n- Send the deck",
    ]) {
      clock.advance(DAY);
      await brief(text);
    }

    const { moved, routine } = sectionsOf(await unread());
    expect(moved.map(({ report_type }) => report_type)).toEqual(["d.disk", "c.jobs", "b.brief"]);
    expect(moved[2]?.summary).toBe("Text rewritten: The board meets soon. · Send the deck");
    expect(routine.map(tallyOf)).toEqual(["8 reports, all OK"]);
  });

  test("leaves a running total among the routine for as long as it keeps its pace", async () => {
    const { later, readAll, unread } = await catchingUp();
    for (let run = 0; run < 8; run++) await later({ checks: 3 * run });
    await readAll();
    for (let run = 8; run < 30; run++) await later({ checks: 3 * run });
    expect((await unread()).series).toMatchObject([{ summary: "Checks 21 → 87", routine: true }]);

    await later({ checks: 900 });
    expect((await unread()).series).toMatchObject([{ summary: "Checks 21 → 900", routine: false }]);
  });

  test("keeps a series that reports every minute among the routine, however short the span", async () => {
    const { later, readAll, unread } = await catchingUp();
    for (let run = 0; run < 12; run++) await later({ latency_ms: 120 + (run % 2) * 4 });
    await readAll();
    await later({ latency_ms: 120 });
    expect((await unread()).series).toMatchObject([{ report_count: 1, routine: true }]);

    await later({ latency_ms: 900 });
    expect((await unread()).series).toMatchObject([{ routine: false }]);
  });

  test("takes no backfill for the latest, nor for the last that was seen", async () => {
    const { later, readAll, unread } = await catchingUp();
    await later({ sales: 100 }, day(20));
    await later({ sales: 5 }, day(10));
    await readAll();
    const backfill = await later({ sales: 6 }, day(11));
    expect((await unread()).series).toMatchObject([
      { report_id: backfill, summary: "For an earlier period: Sales 6" },
    ]);

    await later({ sales: 150 }, day(21));
    await later({ sales: 7 }, day(12));
    expect((await unread()).series).toMatchObject([{ report_count: 3, summary: "Sales 100 → 150" }]);
  });

  test("never folds as unchanged a series that was not seen, or news that is all in a title", async () => {
    const { later, readAll, unread } = await catchingUp();
    await later({ seats: 5 }, { title: "Acme renewed" });
    await later({ copied: 9 }, { title: "Backup 41", report_type: "ops.backup" });
    await readAll();
    await later({ seats: 5 }, { title: "Globex cancelled" });
    await later({ copied: 9 }, { title: "Backup 42", report_type: "ops.backup" });
    for (const findings of [7, 7]) await later({ findings }, { report_type: "ops.scan" });

    expect((await unread()).series).toMatchObject([
      { summary: "Findings 7", previous_id: null, routine: false },
      { title: "Globex cancelled", summary: "Seats 5", routine: false },
      { summary: "No changes", routine: true },
    ]);
  });

  test("tells how an earlier period was corrected, also once a later one is filed", async () => {
    const { later, readAll, unread } = await catchingUp();
    const seen = await later({ sales: 100 }, day(18));
    for (const date of [19, 20]) await later({ sales: 100 }, day(date));
    await readAll();
    const corrected = await later({ sales: 900 }, day(18));
    await later({ sales: 100 }, day(19));
    const summary = "Corrected 18 Dec 2026: Sales 100 → 900";
    expect((await unread()).series).toMatchObject([{ report_id: corrected, previous_id: seen, summary }]);

    const latest = await later({ sales: 101 }, day(21));
    expect((await unread()).series).toMatchObject([
      { report_id: latest, summary: `Sales 100 → 101. ${summary}`, routine: false },
    ]);

    await later({ sales: 100 }, day(18));
    expect((await unread()).series).toMatchObject([{ summary: "Sales 100 → 101", routine: true }]);
  });

  test("forgets a deleted report, in its counts and in its line", async () => {
    const { later, readAll, unread, owner } = await catchingUp();
    await later({ errors: 1 });
    const seen = await later({ errors: 3 });
    await readAll();
    await later({ errors: 4 });
    const mistake = await later({ errors: 999 }, down);
    await later({ errors: 40 });
    expect((await unread()).series.map(tallyOf)).toEqual(["3 reports, 1 flagged"]);

    for (const id of [mistake, seen]) await owner.api.reports.delete.mutate({ id });
    await later({ errors: 40 });
    const after = await unread();
    expect([after.series.map(tallyOf), summaries(after)]).toEqual([["3 reports, all OK"], ["Errors 1 → 40"]]);
  });

  test("follows an owner's new unit at once", async () => {
    const { later, unread, owner } = await catchingUp();
    await later({ spend: 3 });
    const id = await seriesIdOf(owner, await later({ spend: 40 }));
    expect(summaries(await unread())).toEqual(["Spend 3 → 40"]);

    await owner.api.seriesSettings.update.mutate({ id, numbers: [{ metric: "spend", unit: "USD" }] });
    expect(summaries(await unread())).toEqual(["Spend 3 USD → 40 USD"]);
  });

  test("pages through every series once while reports arrive, and a flood of new subjects crowds out nothing", async () => {
    const { later, owner, scout } = await catchingUp();
    for (const errors of [3, 3]) await later({ errors });
    const reports = Array.from({ length: 60 }, (_, n) => ({
      report_type: "ops.review",
      title: "Review",
      payload: { comments: n },
    }));
    for (const half of ["a", "b"])
      await scout.api.reports.createMany.mutate({
        reports: reports.map((each, n) => ({ ...each, subject: `PR ${half}${n}` })),
      });

    const pages = [await owner.api.catchUp.get.query({ hours: 1 })];
    for (let cursor; (cursor = pages.at(-1)?.next_cursor);) {
      await later({ comments: 500 }, { report_type: "ops.review", subject: "PR a7" });
      pages.push(await owner.api.catchUp.get.query({ cursor }));
    }

    const entries = pages.flatMap(({ series }) => series);
    expect([entries.length, new Set(entries.map(({ id }) => id)).size, pages[0]?.series_count]).toEqual([
      121, 121, 121,
    ]);
    expect(entries.find(({ subject }) => subject === "PR a7")).toMatchObject({
      report_count: 1,
      summary: "Comments 7",
    });
    expect(pages[0]?.series[0]?.subject).toBe("PR b59");
    expect(pages[0]?.series[5]?.report_type).toBe("ops.health");
  });
});

test("a reader gets only the agents that they may read and asked for, and no archived series", async () => {
  const { later, unread, owner, colleague, agent, ctx } = await catchingUp();
  await later({ up: 0 }, down);
  const series_id = await seriesIdOf(owner, await later({ up: 3 }));
  await file(await agent("own", colleague), { pages: 1 });
  const asColleague = { ...ctx, actor: personOf({ ...colleague, role: "member" }) };

  expect(JSON.stringify(await unread(colleague))).not.toContain("scout");
  expect(isEmpty(await getCatchUp(asColleague, { agent_names: ["scout"] }))).toBe(true);
  await expect(colleague.api.catchUp.markRead.mutate({ as_of: "1.1", series_id })).rejects.toThrow(
    /no series/,
  );
  await owner.api.series.archive.mutate({ id: series_id, archived: true });
  expect(await unread()).toMatchObject({ series: [], closed: [] });
});

test("each catch-up that follows another's as_of has what came between, once", async () => {
  const { later, scout } = await catchingUp();
  await later({ errors: 3 });
  const first = await scout.api.catchUp.get.query({});
  await file(scout, { errors: 40 });
  const second = await scout.api.catchUp.get.query({ after: first.as_of });

  expect(second.series).toMatchObject([{ report_count: 1, summary: "Errors 3 → 40" }]);
  expect(isEmpty(await scout.api.catchUp.get.query({ after: second.as_of }))).toBe(true);
  await expect(scout.api.catchUp.get.query({ after: first.as_of, hours: 1 })).rejects.toThrow(/only one of/);
});
