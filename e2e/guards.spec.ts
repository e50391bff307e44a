import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { bearer, clients, PASSWORD, signIn } from "#test/clients";
import { connector } from "#test/connector";
import { aReport } from "#test/examples";
import { visit } from "./feed-page";
import { expect } from "./fixtures";
import { test } from "./other-site";

test.use({ ownProcess: true });

test("a page on another origin can neither act, read, listen nor frame", async ({
  app,
  page,
  admin,
  otherSite,
}) => {
  /** Resolves to the server's answer to a socket that signs in with the cookie. */
  const trySocket = () =>
    page.evaluate(
      (url) =>
        new Promise<string>((resolve) => {
          const socket = new WebSocket(`${url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`);
          socket.onmessage = ({ data }) => (data.startsWith("0") ? socket.send("40") : resolve(data));
        }),
      app.url,
    );
  await page.goto("/settings");
  expect(await trySocket()).toContain("sid");

  await page.goto(otherSite);
  expect(await trySocket()).toContain("FORBIDDEN");
  const outcome = await page.evaluate(async (url) => {
    const blind = {
      method: "POST",
      mode: "no-cors",
      credentials: "include",
      body: '{"name":"planted"}',
    } as const;
    for (const path of ["agents", "trpc/agents.create", "auth/sign-out"])
      await fetch(`${url}/api/${path}`, blind);
    document.body.append(Object.assign(document.createElement("iframe"), { src: `${url}/settings` }));
    await new Promise((resolve) => document.querySelector("iframe")?.addEventListener("load", resolve));
    return fetch(`${url}/api/me`, { credentials: "include" }).then(
      () => "read",
      () => "refused",
    );
  }, app.url);

  expect(outcome).toBe("refused");
  expect(page.frames().map((frame) => frame.url())).not.toContain(`${app.url}/settings`);
  expect((await admin.api.agents.list.query()).agents).toEqual([]);
});

test("markup that got into a page could run no script, and reach no other host", async ({
  page,
  admin: _,
  otherSite,
}) => {
  await visit(page, "/settings");
  const blocked: string[] = [];
  await page.exposeFunction("record", (directive: string) => blocked.push(directive));
  await page.evaluate((site) => {
    const { record } = window as unknown as { record(what: string): void };
    document.addEventListener("securitypolicyviolation", (event) => record(event.effectiveDirective));
    document.body.insertAdjacentHTML("beforeend", `<img src="${site}/pixel" onerror="record('it ran')">`);
    fetch(site).catch(() => undefined);
  }, otherSite);
  await expect.poll(() => blocked.toSorted()).toEqual(["connect-src", "img-src", "script-src-attr"]);
});

test("on SIGTERM it finishes the report that it has begun to receive", async ({ app, scout }) => {
  const body = JSON.stringify(aReport({ title: "In flight" }));
  const headers = { ...scout.headers, "content-length": body.length, expect: "100-continue" };
  const filing = request(`${app.url}/api/reports`, { method: "POST", headers });
  await once(filing, "continue");

  const stopped = app.stop();
  await expect
    .poll(() =>
      fetch(`${app.url}/api/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    )
    .toBe(false);
  const [response] = await once(filing.end(body), "response");
  const { report_id: id } = JSON.parse(await text(response));
  await stopped;

  await app.start();
  expect(await scout.api.reports.get.query({ id })).toMatchObject({ title: "In flight" });
});

test.describe("at the most talkative level", () => {
  test.use({ settings: { DEBRIEF_LOG_LEVEL: "debug" } });

  test("the log is JSON, and holds no key, password, token or payload", async ({
    app,
    page,
    admin,
    scout,
  }) => {
    const report = aReport({ payload: { note: "confidential" } });
    await scout.rest("POST", "/reports", report);
    await scout.tool("report", report);
    await scout.rest("POST", "/reports", '{"payload": "confidential');
    await scout.rest("GET", `/reports/${scout.key}?search=confidential`);
    await clients(app.url, bearer(`${scout.key}0`)).rest("GET", "/reports");
    await signIn(app.url, PASSWORD, PASSWORD).catch(() => undefined);
    await signIn(app.url, admin.email, "confidential").catch(() => undefined);
    const { url: link = "" } = await admin.api.people.invite.mutate({ email: "new@example.com" });
    await page.goto(link);
    const assistant = connector(app.url);
    const authorize = await fetch(await assistant.begin(), { redirect: "manual" });
    const oauth_query = authorize.headers.get("location")?.split("?")[1];
    await assistant.finish(
      (await admin.rest("POST", "/auth/oauth2/consent", { oauth_query, agent: { name: "scout" } })).body.url,
    );
    await assistant.report();
    await app.stop();

    const lines = app
      .output()
      .split("\n")
      .filter((line) => line.startsWith("{"));
    expect(lines.map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({ level: "info", path: "/api/reports", status: 400 }),
    );
    const { access_token, refresh_token } = assistant.saved.tokens ?? {};
    const tails = [scout.key, link, access_token, refresh_token].map((secret) => secret?.slice(-20));
    const session = /token=([^.]+)/.exec(admin.headers.cookie ?? "")?.[1];
    for (const secret of ["confidential", PASSWORD, session, ...tails])
      expect(app.output()).not.toContain(secret);
  });
});

test("at the default level, filing logs nothing", async ({ app, scout }) => {
  await app.stop();
  app.env.DEBRIEF_LOG_LEVEL = "";
  await app.start();
  expect((await scout.rest("POST", "/reports", aReport())).status).toBe(201);
  await scout.rest("GET", "/reports/missing");
  await app.stop();
  expect(app.output().match(/"path":"[^"]*"/g)).toEqual(['"path":"/api/reports/missing"']);
});
