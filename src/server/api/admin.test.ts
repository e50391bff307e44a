import { expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { DAY } from "@/core/time";
import { sweep } from "@/server/services/retention/sweep";

const BYTES = JSON.stringify(aReport().payload).length;

test("storage is counted for each agent, as reports are filed, repeated, refused and deleted", async () => {
  const { admin, owner, scout, agent } = await team();
  const gone = await agent("gone", owner);
  const small = await agent("small", owner);
  const reports = Array(1000).fill(aReport());
  for (const filer of [scout, gone, gone, scout, scout])
    await filer.api.reports.createMany.mutate({ reports });
  const once = aReport({ idempotency_key: "once" });
  await Promise.all([small.api.reports.create.mutate(once), small.api.reports.create.mutate(once)]);
  const clash = { ...once, title: "Another" };
  await expect(small.api.reports.createMany.mutate({ reports: [aReport(), clash] })).rejects.toThrow();
  const emptied = await agent("emptied", owner);
  await owner.api.reports.delete.mutate({ id: (await emptied.api.reports.create.mutate(once)).report_id });
  await owner.api.agents.delete.mutate({ name: "gone" });

  expect(await admin.api.admin.storage.query()).toEqual({
    reports: 3001,
    bytes: 3001 * BYTES,
    agents: [
      { name: "scout", reports: 3000, bytes: 3000 * BYTES },
      { name: "small", reports: 1, bytes: BYTES },
    ],
  });
});

test("the preview of a shorter retention counts what the sweep then deletes", async () => {
  const clock = stoppedClock();
  const { admin, scout, ctx } = await team({ clock });
  const { receipts } = await scout.api.reports.createMany.mutate({ reports: Array(3).fill(aReport()) });
  await admin.api.reports.pin.mutate({ id: receipts[0]?.report_id ?? "", pinned: true });
  clock.advance(5 * DAY);
  await scout.api.reports.create.mutate(aReport());

  expect((await admin.rest("GET", "/retention/preview?days=0")).body.reports).toBe(0);
  expect(await admin.api.admin.previewRetention.query({ days: 4 })).toEqual({ reports: 2, bytes: 2 * BYTES });
  await admin.api.admin.setRetention.mutate({ days: 4 });
  expect(await sweep(ctx)).toBe(2);
  expect(await admin.api.admin.storage.query()).toMatchObject({ reports: 2, bytes: 2 * BYTES });
});

test("the audit log is filtered by action, actor, target and time", async () => {
  const clock = stoppedClock("2027-01-04T09:00:00Z");
  const { admin, owner, colleague } = await team({ clock });
  clock.advance(DAY);
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  clock.advance(DAY);
  await admin.api.people.deactivate.mutate({ email: colleague.email });
  const actions = async (filters: object) =>
    (await admin.api.admin.audit.query(filters)).entries.map(({ action }) => action);

  expect(await actions({ action: "share" })).toEqual(["share.add"]);
  expect(await actions({ actor: "Admin@" })).toEqual(["user.deactivate", "key.revoke"]);
  expect(await actions({ target: "colleague", action: "user" })).toEqual(["user.deactivate", "user.add"]);
  expect(await actions({ since: "2027-01-05", until: "2027-01-06" })).toEqual(["share.add"]);
});

test("metrics count reports and requests, in Prometheus's text", async () => {
  const { admin, scout, anonymous } = await team();
  await scout.rest("POST", "/reports/batch", { reports: [aReport(), aReport()] });
  await anonymous.rest("GET", "/reports");

  const { text, headers } = await admin.rest("GET", "/metrics");
  expect(headers.get("content-type")).toContain("text/plain; version=0.0.4");
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      "debrief_reports_filed_total 2",
      `debrief_payload_bytes_filed_total ${2 * BYTES}`,
      'debrief_http_request_duration_seconds_count{door="rest",status="201"} 1',
      'debrief_http_request_duration_seconds_count{door="rest",status="401"} 1',
      "debrief_people 3",
      expect.stringMatching(/^process_cpu_seconds_total /),
    ]),
  );
});

test("the audit entries about an agent include those about its reports", async () => {
  const { admin, scout } = await team();
  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  await admin.api.reports.pin.mutate({ id, pinned: true });
  const { entries } = await admin.api.admin.audit.query({ target: "Scout", limit: 1 });
  expect(entries).toMatchObject([{ action: "report.pin", target: id }]);
});
