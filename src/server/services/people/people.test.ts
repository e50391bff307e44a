import { expect, test } from "vitest";
import { bearer, clients, PASSWORD, signIn } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { team, type Team } from "#test/server";
import { DAY } from "@/core/time";
import { deleteExpiredCredentials } from "@/server/auth/expire";
import { issueKey } from "@/server/auth/keys/issue";
import { GUESSES } from "@/server/auth/passwords/guess-limit";

const redeem = ({ anonymous }: Team, link = "") =>
  anonymous.api.people.redeemLink.mutate({
    token: new URL(link).searchParams.get("token") ?? "",
    password: PASSWORD,
    compromised: false,
  });

async function standingOf({ admin }: Team, email: string) {
  return (await admin.api.people.list.query()).people.find((person) => person.email === email);
}

test("an invitation works once and for three days, and the case of an email never matters", async () => {
  const clock = stoppedClock();
  const server = await team({ clock });
  const { people } = server.admin.api;
  const { url: first } = await people.invite.mutate({ email: " New@Example.com " });
  await expect(people.invite.mutate({ email: "NEW@example.com" })).rejects.toThrow("already here");

  clock.advance(3 * DAY);
  expect(await standingOf(server, "new@example.com")).toMatchObject({
    status: "invited",
    link_expires_at: null,
  });
  await expect(redeem(server, first)).rejects.toThrow("expired");
  await deleteExpiredCredentials(server.ctx);
  expect(await server.ctx.db.link.count()).toBe(0);

  const { url: second } = await people.resetLink.mutate({ email: "neW@example.com" });
  await redeem(server, second);
  await expect(redeem(server, second)).rejects.toThrow("already used");
  await signIn(server.url, "NEW@EXAMPLE.COM");
  expect(await standingOf(server, "new@example.com")).toMatchObject({ status: "active", role: "member" });
});

test("the last admin cannot be removed, not even by two who remove each other at once", async () => {
  const { admin, owner, ctx } = await team();
  await admin.api.people.invite.mutate({ email: "absent@example.com", role: "admin" });
  await expect(admin.api.people.setRole.mutate({ email: admin.email, role: "member" })).rejects.toThrow(
    "last admin",
  );
  await expect(admin.api.people.deactivate.mutate({ email: admin.email })).rejects.toThrow("last admin");

  await admin.api.people.setRole.mutate({ email: owner.email, role: "admin" });
  await Promise.allSettled([
    admin.api.people.deactivate.mutate({ email: owner.email }),
    owner.api.people.setRole.mutate({ email: admin.email, role: "member" }),
  ]);
  expect(
    await ctx.db.user.count({
      where: { id: { in: [admin.id, owner.id] }, role: "admin", deactivated_at: null },
    }),
  ).toBe(1);
});

test("an admin who is made a member loses their reach, and the links that they made", async () => {
  const server = await team();
  const deputy = await server.person("deputy", "admin");
  const { url } = await deputy.api.people.resetLink.mutate({ email: server.admin.email });
  expect((await deputy.rest("GET", "/agents/scout")).status).toBe(200);

  await server.admin.api.people.setRole.mutate({ email: deputy.email, role: "member" });
  expect((await deputy.rest("GET", "/agents/scout")).status).toBe(404);
  await expect(redeem(server, url)).rejects.toThrow("expired");
});

test("deactivation stops everything that acts for a person, and passes their agents on", async () => {
  const server = await team({ env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });
  const { url, admin, owner, colleague, scout } = server;
  await server.agent("chief", owner, { read_fleet: true });
  const { report_id } = await scout.api.reports.create.mutate(aReport());
  const adminsKey = clients(url, bearer((await admin.api.agents.createKey.mutate({ name: "scout" })).key));
  const { url: link } = await admin.api.people.resetLink.mutate({ email: owner.email });
  await owner.rest("POST", "/webhooks", { url: `${url}/api/health`, format: "json" });
  expect(await server.ctx.db.webhook.count()).toBe(1);
  const browser = await owner.browser();
  const sockets = await Promise.all([browser, owner, scout].map((caller) => caller.listen()));

  await admin.api.people.deactivate.mutate({ email: "OWNER@example.com", new_owner: colleague.email });

  for (const caller of [browser, owner, scout])
    expect((await caller.rest("GET", "/reports")).status).toBe(401);
  await eventually(() => expect(sockets.filter(({ socket }) => socket.connected)).toEqual([]));
  await expect(signIn(url, owner.email)).rejects.toThrow("deactivated");
  await expect(redeem(server, link)).rejects.toThrow("expired");
  expect(await server.ctx.db.webhook.count()).toBe(0);
  expect((await adminsKey.rest("POST", "/reports", aReport())).status).toBe(201);
  expect((await colleague.api.agents.list.query()).agents).toMatchObject([
    { name: "chief", owner: { id: colleague.id }, read_fleet: false },
    { name: "scout", owner: { id: colleague.id } },
  ]);
  expect((await colleague.rest("GET", `/reports/${report_id}`)).status).toBe(200);

  await admin.api.people.reactivate.mutate({ email: owner.email });
  expect((await (await owner.browser()).api.agents.list.query()).agents).toEqual([]);
  for (const caller of [browser, owner]) expect((await caller.rest("GET", "/me")).status).toBe(401);
});

test("agent keys that the admin keeps go on filing, for the new owner", async () => {
  const { admin, owner, scout } = await team();
  await admin.api.people.deactivate.mutate({ email: owner.email, keep_agent_keys: true });

  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  expect(await admin.api.reports.get.query({ id })).toMatchObject({ user_id: admin.id });
  expect((await owner.rest("GET", "/me")).status).toBe(401);
});

test("agents cannot pass to the person who is leaving, or to one who has left", async () => {
  const { admin, owner, colleague } = await team();
  const { deactivate } = admin.api.people;
  await deactivate.mutate({ email: colleague.email });

  await expect(deactivate.mutate({ email: owner.email, new_owner: owner.email })).rejects.toThrow(
    "someone else",
  );
  await expect(deactivate.mutate({ email: owner.email, new_owner: colleague.email })).rejects.toThrow(
    "deactivated",
  );
  expect((await owner.rest("GET", "/me")).status).toBe(200);
});

test("a reset leaves no session, personal key or link that an intruder could have made", async () => {
  const server = await team();
  const { admin, owner, colleague, scout } = server;
  await admin.api.people.setRole.mutate({ email: owner.email, role: "admin" });
  const browser = await owner.browser();
  const { url: backDoor } = await owner.api.people.resetLink.mutate({ email: colleague.email });

  await redeem(server, (await admin.api.people.resetLink.mutate({ email: owner.email })).url);

  for (const caller of [browser, owner]) expect((await caller.rest("GET", "/me")).status).toBe(401);
  await expect(redeem(server, backDoor)).rejects.toThrow("expired");
  expect((await scout.rest("POST", "/reports", aReport())).status).toBe(201);
});

test("a key that was made for someone before they took up their invitation goes on working", async () => {
  const server = await team();
  const { id: user_id, url } = await server.admin.api.people.invite.mutate({ email: "new@example.com" });
  const { key } = await server.ctx.db.write((tx) => issueKey(server.ctx, tx, { user_id }, "new"));
  await redeem(server, url);
  expect((await clients(server.url, bearer(key)).rest("GET", "/me")).status).toBe(200);
});

test("changing a password needs the old one, and signs out only the other browsers", async () => {
  const { url, owner } = await team();
  const [here, there] = [await owner.browser(), await owner.browser()];
  const change = (current_password: string) =>
    here.api.account.changePassword.mutate({ current_password, new_password: "a new password" });

  await expect(change("wrong")).rejects.toThrow("current password is wrong");
  await change(PASSWORD);
  expect([(await here.rest("GET", "/me")).status, (await there.rest("GET", "/me")).status]).toEqual([
    200, 401,
  ]);
  await expect(signIn(url, owner.email)).rejects.toThrow("401");
  await signIn(url, owner.email, "a new password");

  await Promise.allSettled(Array.from({ length: GUESSES.fromOneSource }, () => change("wrong")));
  await expect(change("a new password")).rejects.toThrow("Too many wrong passwords");
});

test("personal keys are their holder's alone, and leave out the agent keys that they made", async () => {
  const { url, admin, owner } = await team();
  const { id, key } = await owner.api.account.createKey.mutate({ label: "notebook", read_only: true });
  expect((await owner.api.account.keys.query()).keys).toMatchObject([
    { label: null },
    { id, label: "notebook", read_only: true },
  ]);

  expect((await admin.rest("DELETE", `/me/keys/${id}`)).status).toBe(404);
  expect((await clients(url, bearer(key)).rest("GET", "/me")).status).toBe(200);
  await owner.api.account.revokeKey.mutate({ id });
  expect((await clients(url, bearer(key)).rest("GET", "/me")).status).toBe(401);
});

test("the keys and invitations that a deactivation ends are each in the audit log", async () => {
  const { admin, owner, scout } = await team();
  await admin.api.people.setRole.mutate({ email: owner.email, role: "admin" });
  await owner.api.people.invite.mutate({ email: "new@example.com" });
  await admin.api.people.deactivate.mutate({ email: owner.email });

  const entries = async (target: string, action: string) =>
    (await admin.api.admin.audit.query({ target, action })).entries;
  expect(await entries("scout", "key.revoke")).toMatchObject([
    { detail: { prefix: scout.key.slice(0, 10) } },
  ]);
  expect(await entries("new@example.com", "user.cancel_link")).toHaveLength(1);
});

test("reactivating an admin does not let the keys that were kept read again", async () => {
  const { admin, owner, scout } = await team();
  await admin.api.people.setRole.mutate({ email: owner.email, role: "admin" });
  await admin.api.people.deactivate.mutate({ email: owner.email, keep_agent_keys: true });
  await admin.api.people.reactivate.mutate({ email: owner.email });
  expect((await scout.rest("GET", "/reports")).status).toBe(403);
});
