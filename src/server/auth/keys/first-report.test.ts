import { expect, test } from "vitest";
import { bearer, clients } from "#test/clients";
import { aReport } from "#test/examples";
import { team } from "#test/server";

test("a key's first report is one that it filed itself", async () => {
  const { url, owner, scout } = await team();
  const rotated = clients(url, bearer((await owner.api.agents.createKey.mutate({ name: "scout" })).key));
  const firstReports = async () =>
    (await owner.api.agents.keys.query({ name: "scout" })).keys.map((key) => key.first_report_id);

  await rotated.api.reports.list.query();
  const old = await scout.api.reports.create.mutate(aReport({ idempotency_key: "monday" }));
  await rotated.api.reports.create.mutate(aReport({ idempotency_key: "monday" }));
  expect(await firstReports()).toEqual([old.report_id, null]);

  const own = await rotated.api.reports.create.mutate(aReport());
  await rotated.api.reports.create.mutate(aReport());
  expect(await firstReports()).toEqual([old.report_id, own.report_id]);
});
