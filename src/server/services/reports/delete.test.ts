import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";

test("the audit log keeps no title of a deleted report", async () => {
  const { ctx, scout, owner } = await team();
  const { report_id: id, report_type } = await scout.api.reports.create.mutate(aReport({ title: "Layoffs" }));
  await owner.api.reports.delete.mutate({ id });

  const entries = await ctx.db.auditEntry.findMany({ where: { action: "report.delete" } });
  expect(entries.map((entry) => JSON.parse(entry.detail))).toEqual([{ agent_name: "scout", report_type }]);
});
