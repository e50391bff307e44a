import { describe, expect, test } from "vitest";
import { PASSWORD, type Clients } from "#test/clients";
import { AS_SELF, connectApp, connector } from "#test/connector";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { team, type Team } from "#test/server";
import { tokenOf } from "#test/single-sign-on";
import { deleteExpiredCredentials } from "@/server/auth/expire";

const statusOf = async (app: Clients) => (await app.rest("GET", "/reports")).status;

const agentsReadBy = async (app: Clients) =>
  (await app.tool("list_reports")).body.reports.map(({ agent_name }: { agent_name: string }) => agent_name);

describe("an app that is connected as a person", () => {
  test("reads what they can at each moment, and is offered only the tools of a reader", async () => {
    const { url, owner, colleague, scout, agent } = await team();
    await scout.api.reports.create.mutate(aReport());
    await (await agent("clerk", colleague)).api.reports.create.mutate(aReport());
    const app = await connectApp(url, await colleague.browser(), AS_SELF);

    expect(await agentsReadBy(app)).toEqual(["clerk"]);
    await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
    expect(await agentsReadBy(app)).toEqual(["clerk", "scout"]);
    await owner.api.agents.unshare.mutate({ name: "scout", email: colleague.email });
    expect(await agentsReadBy(app)).toEqual(["clerk"]);

    expect((await app.tool("catch_up")).body.series).toMatchObject([{ agent_name: "clerk" }]);

    const mcp = await app.mcp();
    const { tools } = await mcp.listTools();
    expect(tools.map(({ name }) => name).sort()).toEqual([
      "catch_up",
      "get_report",
      "get_trend",
      "list_attention",
      "list_reports",
    ]);
    expect(mcp.getInstructions()).toContain(`${url}/reports/`);
    expect((await app.tool("report", aReport())).body.code).toBe("FORBIDDEN");
  });

  test("follows a row through a series, though that read has to index it", async () => {
    const { url, owner, scout } = await team();
    const services = [
      { service: "EC2", cost: 5 },
      { service: "S3", cost: 1 },
    ];
    await scout.api.reports.create.mutate(aReport({ report_type: "ops.cost", payload: { services } }));
    const app = await connectApp(url, await owner.browser(), AS_SELF);
    const { body } = await app.tool("get_trend", { report_type: "ops.cost", row: "EC2" });
    expect(body).toMatchObject({ metrics: [{ points: [{ value: 5 }] }] });
  });

  test("loses an admin's sight with their role", async () => {
    const { url, admin, scout, person } = await team();
    await scout.api.reports.create.mutate(aReport());
    const deputy = await person("deputy", "admin");
    const app = await connectApp(url, await deputy.browser(), AS_SELF);

    expect(await agentsReadBy(app)).toEqual(["scout"]);
    await admin.api.people.setRole.mutate({ email: deputy.email, role: "member" });
    expect(await agentsReadBy(app)).toEqual([]);
  });

  const resetLink = ({ admin, owner }: Team) => admin.api.people.resetLink.mutate({ email: owner.email });
  const endings: Record<string, (server: Team) => Promise<unknown>> = {
    async "they revoke it, which no one else can"({ owner, admin }) {
      const [{ id }] = (await owner.api.connections.mine.query()).connections;
      expect((await admin.rest("DELETE", `/me/connections/${id}`)).status).toBe(404);
      await owner.api.connections.revokeMine.mutate({ id });
    },
    "they are deactivated": ({ admin, owner }) =>
      admin.api.people.deactivate.mutate({ email: owner.email, keep_agent_keys: true }),
    "they use a reset link": async (server) =>
      server.anonymous.api.people.redeemLink.mutate({
        token: tokenOf((await resetLink(server)).url),
        password: "a new password",
        compromised: false,
      }),
    "they report a takeover": async ({ owner }) =>
      (await owner.browser()).api.account.changePassword.mutate({
        current_password: PASSWORD,
        new_password: "a new password",
        compromised: true,
      }),
  };

  test.for(Object.keys(endings))("is listed as theirs, and ends at once when %s", async (ending) => {
    const server = await team();
    const { url, ctx, owner } = server;
    const app = await connectApp(url, await owner.browser(), AS_SELF);
    expect(await statusOf(app)).toBe(200);
    expect((await owner.api.account.access.query()).access).toContainEqual(
      expect.objectContaining({ kind: "connector", name: "reads as them · Example Assistant" }),
    );

    await endings[ending](server);

    expect(await statusOf(app)).toBe(401);
    expect(await ctx.db.oauthRefreshToken.count()).toBe(0);
    expect(await ctx.db.auditEntry.count({ where: { action: "key.disconnect", target: owner.email } })).toBe(
      1,
    );
  });
});

describe("connecting an app again", () => {
  test("replaces its connection for the same person and agent, and no other", async () => {
    const { url, admin, owner } = await team();
    const browser = await owner.browser();
    const at = (redirectUrl: string, name?: string) => connector(url, { redirectUrl, name });
    const replaced = [
      await connectApp(url, browser, "scout", at("https://app.example.com/callback/1")),
      await connectApp(url, browser, AS_SELF, at("http://localhost:5001/callback")),
    ];
    const kept = [
      await connectApp(url, browser, AS_SELF),
      await connectApp(url, await admin.browser(), "scout"),
      await connectApp(url, browser, "scout", at("https://other.example.com/callback")),
      await connectApp(url, browser, AS_SELF, at("http://localhost:5001/callback", "Another App")),
      await connectApp(url, browser, "scout", at("https://app.example.com/callback/2")),
      await connectApp(url, browser, AS_SELF, at("http://127.0.0.1:5002/callback")),
    ];

    expect(await Promise.all(replaced.map(statusOf))).toEqual([401, 401]);
    expect(await Promise.all(kept.map(statusOf))).toEqual(kept.map(() => 200));
    expect((await owner.api.connections.mine.query()).connections).toHaveLength(5);
  });

  test("leaves the old connection working if the app never comes for its tokens", async () => {
    const { url, ctx, owner } = await team();
    const browser = await owner.browser();
    const working = await connectApp(url, browser, "scout");
    for (let attempt = 0; attempt < 3; attempt++)
      await connectApp(url, browser, "scout", { ...connector(url), finish: async () => undefined });
    expect(await ctx.db.connection.count()).toBe(2);

    await deleteExpiredCredentials(ctx);
    expect(await ctx.db.connection.count()).toBe(2);
    await ctx.db.connection.updateMany({ data: { created_at: new Date(0) } });
    await deleteExpiredCredentials(ctx);
    expect(await ctx.db.connection.count()).toBe(1);
    expect(await statusOf(working)).toBe(200);
  });
});

test("open pages hear of a connection, if it is theirs or their agent's", async () => {
  const { url, owner, admin, colleague, agent } = await team();
  const clerk = await agent("clerk", colleague);
  const [ofOwner, ofAdmin, ofColleague] = await Promise.all([
    owner.listen(),
    admin.listen(),
    colleague.listen(),
  ]);
  const changes = ({ heard }: typeof ofOwner) =>
    heard.filter(({ event }) => event === "connection_changed").length;

  await connectApp(url, await admin.browser(), "scout");
  await eventually(() => expect(Math.min(changes(ofOwner), changes(ofAdmin))).toBeGreaterThan(0));

  ofOwner.heard.length = 0;
  await connectApp(url, await owner.browser(), AS_SELF);
  await eventually(() => expect(changes(ofOwner)).toBeGreaterThan(0));

  await clerk.api.reports.create.mutate(aReport());
  await eventually(() => expect(ofColleague.heard.map(({ event }) => event)).toContain("agent_report"));
  expect(changes(ofColleague)).toBe(0);
});
