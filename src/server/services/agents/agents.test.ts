import { expect, test, vi } from "vitest";
import { bearer, doors } from "#test/doors";
import { aReport } from "#test/examples";
import { team } from "#test/server";

test("a person loses sight of an agent when its share ends, on an open socket too", async () => {
  const { owner, colleague, scout, agent } = await team();
  const theirs = await agent("theirs", colleague);
  const { heard } = await colleague.listen();

  await owner.api.agents.share.mutate({ name: "scout", email: "Colleague@Example.com" });
  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  expect(await colleague.api.reports.get.query({ id })).toMatchObject({ id });

  await owner.api.agents.unshare.mutate({ name: "scout", email: colleague.email });
  await scout.api.reports.create.mutate(aReport());
  const { report_id: last } = await theirs.api.reports.create.mutate(aReport());

  await expect(colleague.api.reports.get.query({ id })).rejects.toMatchObject({
    data: { code: "NOT_FOUND" },
  });
  await vi.waitFor(() => {
    expect(heard.filter(({ event }) => event === "agent_report").map((notice) => notice.report_id)).toEqual([
      id,
      last,
    ]);
  }, 10_000);
});

test("what may not be read answers exactly as what does not exist", async () => {
  const { owner, colleague, scout } = await team();
  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  const ask = () =>
    Promise.all(
      [`/reports/${id}`, "/agents/scout/keys"].map(async (path) => (await colleague.rest("GET", path)).text),
    );

  const hidden = await ask();
  await owner.api.agents.delete.mutate({ name: "scout" });
  expect(await ask()).toEqual(hidden);
});

test("sharing with everyone reaches members who join later, but not their plain agents", async () => {
  const { owner, scout, person, agent } = await team();
  await scout.api.reports.create.mutate(aReport());
  await owner.rest("POST", "/agents/scout/shares", { email: "everyone" });

  const newcomer = await person("newcomer");
  expect((await newcomer.api.reports.list.query()).reports).toHaveLength(1);
  expect((await (await agent("plain", newcomer)).api.reports.list.query()).reports).toEqual([]);
});

test("a revoked key and a sign-out both close their sockets", async () => {
  const { owner, url } = await team();
  const { id, key } = await owner.api.agents.createKey.mutate({ name: "scout" });
  const [byKey, browser] = [doors(url, bearer(key)), await owner.browser()];
  const listeners = [await byKey.listen(), await browser.listen()];

  await owner.api.agents.revokeKey.mutate({ name: "scout", id });
  await browser.rest("POST", "/auth/sign-out", {});

  for (const caller of [byKey, browser]) expect((await caller.rest("GET", "/reports")).status).toBe(401);
  await vi.waitFor(
    () => expect(listeners.map(({ socket }) => socket.connected)).toEqual([false, false]),
    10_000,
  );
});

test("a new agent with a deleted one's name inherits nothing", async () => {
  const { owner, colleague, scout, admin, agent, ctx } = await team();
  await owner.api.agents.share.mutate({ name: "scout", email: "everyone" });
  await scout.api.reports.createMany.mutate({
    reports: [...Array(450).fill(aReport()), aReport({ idempotency_key: "run" })],
  });
  await owner.api.agents.delete.mutate({ name: "scout" });

  const successor = await agent("scout", colleague);
  expect((await scout.rest("POST", "/reports", aReport())).status).toBe(401);
  expect((await successor.api.reports.list.query({ search: "report" })).reports).toEqual([]);
  expect(await ctx.db.series.count()).toBe(0);
  expect((await successor.rest("POST", "/reports", aReport({ idempotency_key: "run" }))).status).toBe(201);
  expect((await owner.api.agents.list.query()).agents).toEqual([]);
  expect((await admin.api.admin.audit.query({ action: "agent.delete" })).entries).toMatchObject([
    { detail: { reports: 451 } },
  ]);
});

test("a name that breaks the rule, or is taken, is refused with a way out", async () => {
  const { owner } = await team();
  expect((await owner.rest("POST", "/agents", { name: "Lead Finder" })).body.message).toContain(
    'Try "lead-finder"',
  );
  expect((await owner.rest("POST", "/agents", { name: "scout" })).status).toBe(409);
  expect((await owner.rest("POST", "/agents", { name: "chief", read_fleet: "false" })).status).toBe(400);
});

test("each change is in the audit log, and no key is anywhere in the store", async () => {
  const { owner, admin, scout, ctx } = await team();
  const browser = await owner.browser();
  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  await browser.api.agents.share.mutate({ name: "scout", email: "everyone" });
  const { key } = await browser.api.agents.createKey.mutate({ name: "scout" });
  await browser.api.reports.delete.mutate({ id });

  const { entries } = await admin.api.admin.audit.query({ limit: 3 });
  expect(entries.map(({ actor, action, target }) => [actor, action, target])).toEqual([
    [owner.email, "report.delete", id],
    [owner.email, "key.create", "scout"],
    [owner.email, "share.add", "scout"],
  ]);
  expect(JSON.stringify([entries, await ctx.db.key.findMany()])).not.toContain(key);
});

test("ending the share of a deactivated person succeeds", async () => {
  const { admin, owner, colleague } = await team();
  await admin.api.people.deactivate.mutate({ email: colleague.email });
  expect((await owner.rest("DELETE", `/agents/scout/shares/${colleague.email}`)).status).toBe(200);
});
