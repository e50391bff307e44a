import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { raw } from "@/server/platform/db/sql";

test("the audit log keeps no title of a deleted report, and an upgrade removes those that it kept", async () => {
  const { ctx, env, scout, owner } = await team();
  const { report_id: id, report_type } = await scout.api.reports.create.mutate(aReport({ title: "Layoffs" }));
  await owner.api.reports.delete.mutate({ id });

  const kept = { agent_name: "scout", report_type };
  const detail = JSON.stringify({ ...kept, title: 'Layoffs","title":"\0\ud800' });
  const folder = env.DEBRIEF_DATABASE_URL ? "prisma/postgres" : "prisma";
  const migration = readFileSync(`${folder}/migrations/0003_release_0_2/migration.sql`, "utf8");
  await ctx.db.write(async (tx) => {
    await tx.auditEntry.create({
      data: { at: new Date(), actor: "a", action: "report.delete", target: "old", detail },
    });
    expect(await tx.sql.run(raw(/UPDATE "audit_log"[^;]+/.exec(migration)?.[0] ?? ""))).toBe(1);
  });

  const entries = await ctx.db.auditEntry.findMany({ where: { action: "report.delete" } });
  expect(entries.map((entry) => JSON.parse(entry.detail))).toEqual([kept, kept]);
});
