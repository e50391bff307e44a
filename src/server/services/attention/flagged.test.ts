import { describe, expect, test } from "vitest";
import { DAILY, warning, watched } from "#test/watched-series";
import { findingOf } from "@/core/attention/sentences";
import { DAY, HOUR } from "@/core/time";

describe("a flagged item", () => {
  test("shows the newest report, and lists the others until they are deleted", async () => {
    const { ctx, owner, file, items } = await watched();
    const ids = [];
    for (const title of ["One failed", "Two failed", "Three failed"])
      ids.push(await file({}, warning(title)));
    const titles = async () =>
      (await items()).flatMap((item) => [
        item.report_count,
        findingOf(item),
        ...item.other_reports.map((each) => each.title),
      ]);
    expect(await titles()).toEqual([3, "Three failed", "Two failed", "One failed"]);
    expect(await items({ report_id: ids[0] })).toHaveLength(1);

    for (const id of [ids[2], ids[0]]) await owner.api.reports.delete.mutate({ id });
    expect(await titles()).toEqual([1, "Two failed"]);
    const stored = JSON.stringify([await ctx.db.attentionItem.findMany(), await ctx.db.series.findMany()]);
    expect(stored).not.toMatch(/(One|Three) failed/);
  });

  test("goes by a report's first words where the title is the same when all is well", async () => {
    const { file, findings, dismiss } = await watched();
    await file({ note: "All is well" }, { title: "Nightly check, 3 Jan" });
    await file({ note: "The API was down for 3 min" }, warning("Nightly check"));
    expect(await findings()).toEqual(["The API was down for 3 min (Nightly check)"]);
    await dismiss();
    await file({ note: "The API was down for 4 min" }, warning("Nightly check"));
    expect(await findings()).toEqual([]);
    await file({ checks: 4, problem: "The certificate expires tomorrow" }, warning("Nightly check"));
    expect(await findings()).toEqual(["The certificate expires tomorrow (Nightly check)"]);
  });

  test("stays snoozed for the same trouble, and not for another", async () => {
    const { owner, file, items, findings } = await watched();
    await file({}, warning("Down for 3 min"));
    await owner.api.attention.snooze.mutate({ id: (await items())[0].id });
    await file({}, warning("Down for 4 min"));
    expect(await findings()).toEqual([]);
    await file({}, warning("The certificate expires tomorrow"));
    expect(await findings()).toEqual(["The certificate expires tomorrow"]);
  });

  test("once dismissed, comes back for another trouble and not for the same, and says who dismissed it", async () => {
    const { owner, file, schedule, items, findings, dismiss } = await watched();
    await file({}, warning("Backup was skipped for 3 days"));
    await schedule(DAILY);
    await dismiss();
    await file({}, warning("Backup was skipped for 4 days"));
    expect(await findings()).toEqual([]);
    await file({}, warning("The certificate expires tomorrow"));
    expect(await findings()).toEqual(["The certificate expires tomorrow"]);
    expect(await items({ state: "closed" })).toMatchObject([{ dismissed_by: owner.email }]);
  });
});

test("undoing an archive opens its items again, but not one that was dismissed", async () => {
  const { clock, owner, id, file, limit, schedule, items, findings, dismiss } = await watched();
  await file({ errors: 9 }, warning("Backup was skipped"));
  await dismiss();
  await limit({ metric: "errors", above: 5 });
  await schedule(DAILY);
  clock.advance(2 * DAY);
  const before = await findings();
  expect(before).toHaveLength(2);

  await owner.api.series.archive.mutate({ id: await id(), archived: true });
  expect(await findings()).toEqual([]);
  await owner.api.series.archive.mutate({ id: await id(), archived: false });
  expect(await findings()).toEqual(before);
  expect(await items({ state: "closed" })).toMatchObject([{ kind: "flagged" }]);
});

test.for(["open", "dismissed", "dismissed and pruned"])(
  "items that 0.1.0 left %s carry over, with no new one",
  async (fate) => {
    const { ctx, clock, id, file, limit, items, findings } = await watched();
    const report_id = await file({ errors: 9 }, warning("Backup was skipped"));
    const { body: rule } = await limit({ metric: "errors", above: 5 });
    const [crossed, flagged] = await items();

    // The series and its items, as 0.1.0 stored them.
    const at = +clock.now();
    const calendar = { since: at / HOUR, day: Math.floor(at / DAY), days: [512] };
    const memory = {
      rhythm: { last: at, runStart: at, gaps: [], every: null, uneven: false, streak: 0, calendar },
      ...{ turn: 1, newest: { at, period: null, version: 1 }, tables: [], due: null },
      metrics: [{ label: "Errors", turn: 1, recent: "34##%", extremes: "34###34###" }],
      open: [
        { id: flagged.id, cause: "flagged", severity: "warning", at },
        { id: crossed.id, cause: `rule:${rule.id}`, severity: "warning", at },
      ],
    };
    const rules = [{ id: rule.id, metric: "Errors", above: 5, below: null, unit: null }];
    const where = { id: await id() };
    await ctx.db.write(async (tx) => {
      await tx.series.update({
        where,
        data: { memory: JSON.stringify(memory), rules: JSON.stringify(rules) },
      });
      const message = "ops.health from scout reports a warning: “Backup was skipped”";
      await tx.attentionItem.update({ where: { id: flagged.id }, data: { message, report_id } });
      const unknown = { rule_id: null, limit_state: null, report_count: null, report_ids: null };
      const closing = fate === "open" ? {} : { closed_at: clock.now(), resolution: "dismissed" };
      await tx.attentionItem.updateMany({ data: { ...unknown, ...closing } });
      if (fate === "dismissed and pruned") await tx.attentionItem.deleteMany();
    });

    for (const errors of [10, 11]) await file({ errors }, warning("Backup was skipped"));
    expect(await items()).toMatchObject(
      fate === "open"
        ? [
            { id: crossed.id, rule_id: rule.id },
            { id: flagged.id, report_count: 3 },
          ]
        : [],
    );
    await file({ errors: 12 }, warning("The certificate expires tomorrow"));
    expect(await findings()).toContain("The certificate expires tomorrow");
  },
);
