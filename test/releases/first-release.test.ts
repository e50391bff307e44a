import { expect, test } from "vitest";
import { storeOf, upgraded } from "./thaw";

test("the upgrade from 0.1.0 changes what its migration says, and gives no one new powers", async () => {
  const { ctx, owner, as } = await upgraded(await storeOf("0.1.0"));
  expect((await as("provider's browser").rest("GET", "/me")).status).toBe(401);
  const deletions = await ctx.db.auditEntry.findMany({ where: { action: "report.delete" } });
  expect(deletions.map(({ detail }) => JSON.parse(detail))).toEqual([
    { agent_name: "untidy", report_type: "team.minutes" },
  ]);
  expect(await owner.admin.retention.query()).toMatchObject({ days: 14, numbers_days: null });

  const { webhooks } = await owner.webhooks.list.query();
  expect(Object.fromEntries(webhooks.map((each) => [each.format, each]))).toMatchObject({
    json: { attention_kinds: expect.arrayContaining(["flagged", "question"]), replies: false },
    slack: { attention_kinds: ["late"], with_content: false },
  });
  const [{ id }] = (await owner.reports.list.query({ agent_name: "scout" })).reports;
  expect((await as("colleague").rest("POST", `/reports/${id}/notes`, { text: "Hello" })).status).toBe(403);
});

test("the catch-up counts the reports that 0.1.0 stored, and goes on from there", async () => {
  const { ctx, owner, scout } = await upgraded(await storeOf("0.1.0"));
  await scout.reports.create.mutate({
    report_type: "open.flagged",
    title: "Down",
    status: "error",
    payload: {},
  });

  const { series } = await owner.catchUp.get.query({ since: "2000-01-01", limit: 50 });
  expect(series).toContainEqual(
    expect.objectContaining({ report_type: "open.flagged", report_count: 13, flagged_count: 2 }),
  );
  for (const { agent_name, report_type, subject, report_count, flagged_count } of series) {
    const stored = await ctx.db.report.findMany({ where: { agent_name, report_type, subject } });
    const flagged = stored.filter(({ status }) => status !== "ok");
    expect([report_count, flagged_count], report_type).toEqual([stored.length, flagged.length]);
  }
});
