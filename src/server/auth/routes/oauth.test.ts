import { once } from "node:events";
import { expect, test } from "vitest";
import { bearer, clients, type Clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { connector, type Connector } from "#test/connector";
import { aReport } from "#test/examples";
import { PATIENTLY } from "#test/instances";
import { serve, team, type Team } from "#test/server";
import { HOUR } from "@/core/time";
import { REGISTRATIONS } from "@/server/auth/oauth/clients";

type Choice = { name: string; is_new?: boolean } | null;

/** The query with which the consent page opens. */
async function consentQuery(authorizeUrl: string) {
  const response = await fetch(authorizeUrl, { redirect: "manual" });
  return new URL(response.headers.get("location") ?? "", authorizeUrl).search.slice(1);
}

async function decide(app: Connector, browser: Clients, agent: Choice) {
  return browser.rest("POST", "/auth/oauth2/consent", {
    oauth_query: await consentQuery(await app.begin()),
    agent,
  });
}

async function connect({ url }: Team, person: Team["owner"], name = "scout", app = connector(url)) {
  await app.finish((await decide(app, await person.browser(), { name })).body.url);
  return app;
}

const statusOf = async (url: string, token = "") =>
  (await clients(url, bearer(token)).rest("GET", "/reports")).status;

function post(url: string, action: string, { saved }: Connector, fields: Record<string, string | undefined>) {
  const body = new URLSearchParams({ client_id: saved.client?.client_id ?? "", ...fields });
  return fetch(`${url}/api/auth/oauth2/${action}`, { method: "POST", body });
}

test.for(["none", "client_secret_basic", "client_secret_post"])(
  "the SDK's client connects with %s, and files as the agent that was picked",
  async (authMethod) => {
    const server = await team();
    const app = await connect(server, server.owner, "scout", connector(server.url, { authMethod }));

    expect(await app.report()).toMatchObject({ agent_name: "scout" });
    await expect
      .poll(
        async () => (await server.owner.api.connections.list.query({ name: "scout" })).connections,
        PATIENTLY,
      )
      .toMatchObject([
        {
          client_name: "Example Assistant",
          connected_by: server.owner.email,
          last_used_at: expect.any(String),
        },
      ]);
  },
);

test("a token has its agent's rights and not its person's, and only its hash is stored", async () => {
  const server = await team();
  const { tokens } = (await connect(server, server.admin)).saved;
  await server.agent("other", server.admin);
  const asApp = clients(server.url, bearer(tokens?.access_token ?? ""));

  expect((await asApp.api.agents.list.query()).agents.map(({ name }) => name)).toEqual(["scout"]);
  expect((await asApp.rest("GET", "/people")).status).toBe(403);
  expect(await statusOf(server.url, tokens?.refresh_token)).toBe(401);
  const { db } = server.ctx;
  const stored = JSON.stringify([
    await db.oauthAccessToken.findMany(),
    await db.oauthRefreshToken.findMany(),
  ]);
  for (const token of [tokens?.access_token, tokens?.refresh_token])
    expect(stored).not.toContain(token?.slice(4));
});

test("a client refreshes an expired token by itself, even after its person has signed out", async () => {
  const server = await team();
  const browser = await server.owner.browser();
  const app = connector(server.url);
  await app.finish((await decide(app, browser, { name: "scout" })).body.url);
  const first = app.saved.tokens;
  await browser.rest("POST", "/auth/sign-out");
  await server.ctx.db.oauthAccessToken.updateMany({ data: { expiresAt: new Date(Date.now() - 1) } });

  expect(await statusOf(server.url, first?.access_token)).toBe(401);
  expect(await app.report()).toMatchObject({ agent_name: "scout" });
  expect(app.saved.tokens?.refresh_token).not.toBe(first?.refresh_token);
});

test("a token stops working when it expires, though it was used a moment before, on a socket too", async () => {
  const clock = stoppedClock(new Date().toISOString());
  const server = await team({ clock });
  const token = (await connect(server, server.owner)).saved.tokens?.access_token ?? "";
  const { socket } = await clients(server.url, bearer(token)).listen();
  // Left to the job, this could clear the cache by chance.
  await server.ctx.access.refresh();
  expect(await statusOf(server.url, token)).toBe(200);

  clock.advance(2 * HOUR);

  expect(await statusOf(server.url, token)).toBe(401);
  await expect.poll(() => socket.connected, PATIENTLY).toBe(false);
});

const endings: Record<string, (server: Team, app: Connector) => Promise<unknown>> = {
  async "it is revoked"({ owner }) {
    const { connections } = await owner.api.connections.list.query({ name: "scout" });
    await owner.api.connections.revoke.mutate({ name: "scout", id: connections[0]?.id ?? "" });
  },
  "its person is deactivated": ({ admin, owner }) =>
    admin.api.people.deactivate.mutate({ email: owner.email, keep_agent_keys: true }),
  "the agent has a new owner": ({ owner, colleague }) =>
    owner.api.agents.changeOwner.mutate({ name: "scout", email: colleague.email }),
  async "the agent is deleted, and its name reused"({ owner, agent }) {
    await owner.api.agents.delete.mutate({ name: "scout" });
    await agent("scout", owner);
  },
  "the client gives up its token": ({ url }, app) =>
    post(url, "revoke", app, { token: app.saved.tokens?.refresh_token }),
  async "a used refresh token comes again later"({ url, ctx }, app) {
    const fields = { grant_type: "refresh_token", refresh_token: app.saved.tokens?.refresh_token };
    await post(url, "token", app, fields);
    await ctx.db.oauthRefreshToken.updateMany({ data: { rotationReplayExpiresAt: new Date(0) } });
    await post(url, "token", app, fields);
  },
};

test.for(Object.keys(endings))("a connection ends at once when %s", async (ending) => {
  const server = await team();
  const app = await connect(server, server.owner);
  const { tokens } = app.saved;
  expect(await statusOf(server.url, tokens?.access_token)).toBe(200);

  await endings[ending]?.(server, app);

  expect(await statusOf(server.url, tokens?.access_token)).toBe(401);
  const refresh = await post(server.url, "token", app, {
    grant_type: "refresh_token",
    refresh_token: tokens?.refresh_token,
  });
  expect(await refresh.json()).toMatchObject({ error: "invalid_grant" });
  expect(await server.admin.api.connections.list.query({ name: "scout" })).toEqual({ connections: [] });
});

test("an admin's connection to another's agent ends with their role", async () => {
  const server = await team();
  const deputy = await server.person("deputy", "admin");
  const app = await connect(server, deputy);
  await server.admin.api.people.setRole.mutate({ email: deputy.email, role: "member" });
  expect(await statusOf(server.url, app.saved.tokens?.access_token)).toBe(401);
});

test("consent needs a browser, an agent that the person manages, and the request as it was made", async () => {
  const { url, owner, colleague, ctx } = await team();
  const app = connector(url);
  const oauth_query = await consentQuery(await app.begin());
  const browser = await owner.browser();
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  const consent = async (caller: Clients, query = oauth_query, headers = {}) =>
    (
      await caller.rest(
        "POST",
        "/auth/oauth2/consent",
        { oauth_query: query, agent: { name: "scout" } },
        headers,
      )
    ).status;

  expect(await consent(owner)).toBe(401);
  expect(await consent(await colleague.browser())).toBe(403);
  expect(await consent(browser, oauth_query, { origin: "https://other.example.com" })).toBe(403);
  expect(await consent(browser, oauth_query.replace("app.example.com", "other.example.com"))).toBe(400);
  const declined = new URL((await decide(app, browser, null)).body.url);
  expect(Object.fromEntries(declined.searchParams)).toMatchObject({
    error: "access_denied",
    state: "the state",
  });
  expect(await ctx.db.connection.count()).toBe(0);
});

test("a code needs its verifier, and a connection that still stands", async () => {
  const { url, owner, ctx } = await team();
  const browser = await owner.browser();
  const app = connector(url);

  const callback = (await decide(app, browser, { name: "scout" })).body.url;
  app.saved.verifier = "x".repeat(43);
  await expect(app.finish(callback)).rejects.toThrow();

  const another = (await decide(app, browser, { name: "scout" })).body.url;
  await endings["it is revoked"]?.({ owner } as Team, app);
  await expect(app.finish(another)).rejects.toThrow();
  expect(await ctx.db.oauthAccessToken.count()).toBe(0);
});

test("an agent can be made on the consent page, with no key", async () => {
  const { url, colleague } = await team();
  const app = connector(url);
  await app.finish((await decide(app, await colleague.browser(), { name: "helper", is_new: true })).body.url);

  expect(await app.report()).toMatchObject({ agent_name: "helper" });
  expect(await colleague.api.agents.keys.query({ name: "helper" })).toEqual({ keys: [] });
});

test("a client may invent scopes and put a slash after the resource", async () => {
  const { url, owner } = await team();
  const app = connector(url, { redirectUrl: "http://localhost:8123/callback" });
  const authorize = new URL(await app.begin());
  authorize.searchParams.set("scope", "everything openid");
  authorize.searchParams.set("resource", `${url}/mcp/`);
  const choice = { oauth_query: await consentQuery(authorize.href), agent: { name: "scout" } };
  await app.finish((await (await owner.browser()).rest("POST", "/auth/oauth2/consent", choice)).body.url);

  expect(app.saved.tokens).toMatchObject({ refresh_token: expect.any(String) });
});

test("registration is limited in rate and in what it keeps", async () => {
  const clock = stoppedClock();
  const { anonymous, ctx } = await serve({ clock });
  const register = (uri = "https://app.example.com/callback") =>
    anonymous.rest("POST", "/auth/oauth2/register", { redirect_uris: [uri] });
  for (const uri of ["javascript:alert(1)", "http://app.example.com/callback", "x".repeat(2000)])
    expect((await register(uri)).status, uri).toBe(400);

  const old = Array.from({ length: REGISTRATIONS.withoutConnection }, (_, index) => `old${index}`);
  await ctx.db.oauthClient.createMany({
    data: old.map((id, index) => ({ id, clientId: id, redirectUris: "[]", createdAt: new Date(index) })),
  });
  clock.advance(HOUR);
  for (let count = 0; count < REGISTRATIONS.fromOneAddress; count++)
    expect((await register()).status).toBe(201);

  expect((await register()).status).toBe(429);
  expect(await ctx.db.oauthClient.count()).toBe(REGISTRATIONS.withoutConnection);
  expect(await ctx.db.oauthClient.findUnique({ where: { id: "old0" } })).toBeNull();
});

test("malformed requests are refused, and none is taken for a fault of the server's", async () => {
  const server = await team();
  const { url, anonymous } = server;
  const app = await connect(server, server.owner);
  const browser = await server.owner.browser();
  const authorize = (name: string, value: string) => {
    const address = new URL(app.saved.authorizeUrl);
    address.searchParams.set(name, value);
    return fetch(address, { redirect: "manual" });
  };

  for (const odd of ["", "\0", "%", "x".repeat(3000)]) {
    const answers = [
      await anonymous.rest("POST", "/auth/oauth2/register", odd),
      await anonymous.rest("POST", "/auth/oauth2/token", odd),
      await anonymous.rest("POST", "/auth/oauth2/token", "grant_type=refresh_token", {
        authorization: `Basic ${btoa(`${odd}:${odd}`)}`,
      }),
      await anonymous.rest("POST", "/auth/sign-in/email", { email: odd, password: odd }),
      await browser.rest("POST", "/auth/oauth2/consent", { oauth_query: odd, agent: null }),
      await post(url, "token", app, { grant_type: "authorization_code", code: odd, code_verifier: odd }),
      await post(url, "token", app, { grant_type: "refresh_token", refresh_token: odd, client_id: odd }),
      await post(url, "revoke", app, { token: odd, client_id: odd }),
    ];
    expect(
      answers.map(({ status }) => status),
      JSON.stringify(odd.slice(0, 5)),
    ).toEqual(answers.map(() => expect.toBeOneOf([400, 401])));
    for (const name of ["client_id", "redirect_uri", "resource"]) {
      const { status, headers } = await authorize(name, odd);
      expect(status === 400 || headers.get("location")?.includes("error="), `${name} ${status}`).toBe(true);
    }
  }
});

test("an agent's connections end before its reports start to go, so that none files on", async () => {
  const server = await team();
  const { ctx, owner, scout } = server;
  await connect(server, owner);
  await scout.api.reports.createMany.mutate({ reports: Array(450).fill(aReport()) });

  const left = once(ctx.events, "notices").then(() => ctx.db.connection.count());
  await owner.api.agents.delete.mutate({ name: "scout" });
  expect(await left).toBe(0);
});
