import { expect, test } from "vitest";
import { bearer, clients } from "#test/clients";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { team, type Team } from "#test/server";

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
  await eventually(() => {
    expect(heard.filter(({ event }) => event === "agent_report").map((notice) => notice.report_id)).toEqual([
      id,
      last,
    ]);
  });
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
  const [byKey, browser] = [clients(url, bearer(key)), await owner.browser()];
  const listeners = [await byKey.listen(), await browser.listen()];

  await owner.api.agents.revokeKey.mutate({ name: "scout", id });
  await browser.rest("POST", "/auth/sign-out", {});

  for (const caller of [byKey, browser]) expect((await caller.rest("GET", "/reports")).status).toBe(401);
  await eventually(() => expect(listeners.map(({ socket }) => socket.connected)).toEqual([false, false]));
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

test("an agent cannot be shared with its own owner", async () => {
  const { owner } = await team();
  const sharing = owner.api.agents.share.mutate({ name: "scout", email: owner.email });
  await expect(sharing).rejects.toThrow(/needs no share/);
});

test("an empty name is called empty", async () => {
  const { owner } = await team();
  await expect(owner.api.account.rename.mutate({ name: " " })).rejects.toThrow("name must not be empty.");
});

test("a new owner finds read_fleet off, and the former one loses sight of the agent", async () => {
  const { owner, colleague, agent } = await team();
  await agent("chief", owner, { read_fleet: true });
  await owner.api.agents.changeOwner.mutate({ name: "chief", email: colleague.email });
  expect(await colleague.api.agents.get.query({ name: "chief" })).toMatchObject({ read_fleet: false });
  expect((await owner.rest("GET", "/agents/chief")).status).toBe(404);
});

/** Each leaves scout with `colleague`, and its first key with `owner`, who no longer manages it. */
const partings: Record<string, (server: Team) => Promise<unknown>> = {
  "passes it on": ({ owner, colleague }) =>
    owner.api.agents.changeOwner.mutate({ name: "scout", email: colleague.email }),
  "is deactivated": ({ admin, owner, colleague }) =>
    admin.api.people.deactivate.mutate({
      email: owner.email,
      new_owner: colleague.email,
      keep_agent_keys: true,
    }),
  async "stops being an admin"({ admin, owner, colleague, scout }) {
    await admin.api.people.setRole.mutate({ email: owner.email, role: "admin" });
    await admin.api.agents.changeOwner.mutate({ name: "scout", email: colleague.email });
    expect((await scout.rest("GET", "/reports")).status).toBe(200);
    await admin.api.people.setRole.mutate({ email: owner.email, role: "member" });
  },
};

test.for(Object.keys(partings))(
  "a key goes on filing, and reads nothing, once its maker %s",
  async (parting) => {
    const server = await team();
    const { url, colleague, scout } = server;
    const old = await scout.listen();
    await partings[parting]?.(server);
    await colleague.api.agents.setReadFleet.mutate({ name: "scout", read_fleet: true });
    const renewed = clients(
      url,
      bearer((await colleague.api.agents.createKey.mutate({ name: "scout" })).key),
    );
    const { heard } = await renewed.listen();

    const { report_id: id } = await scout.api.reports.create.mutate(aReport());

    for (const path of ["/reports", `/reports/${id}`, "/attention"]) {
      expect(await scout.rest("GET", path)).toMatchObject({
        status: 403,
        body: { message: expect.stringContaining("only files") },
      });
      expect((await renewed.rest("GET", path)).status).toBe(200);
    }
    await eventually(() => expect(heard).toMatchObject([{ report_id: id }]));
    expect(old.heard.filter(({ event }) => event === "agent_report")).toEqual([]);
    expect((await colleague.api.agents.keys.query({ name: "scout" })).keys).toMatchObject([
      { files_only: true },
      { files_only: false },
    ]);
  },
);
