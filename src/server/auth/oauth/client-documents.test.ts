import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import tls from "node:tls";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { makeCertificate } from "#test/certificate";
import { AS_SELF, connectApp, connector } from "#test/connector";
import { team } from "#test/server";
import { chargeAttempt } from "@/server/auth/throttle";
import { REGISTRATIONS } from "./clients";

// Every name leads to loopback, where the test's own site is. No request leaves the machine.
vi.mock("node:dns/promises", () => ({ lookup: async () => [{ address: "127.0.0.1", family: 4 }] }));

// It passes for a public address, unless a test says otherwise.
const loopback = vi.hoisted(() => ({ isPublic: true }));
vi.mock(import("@/core/webhooks/address"), async (original) => {
  const real = await original();
  const addressFault: typeof real.addressFault = (address, allowPrivate) =>
    loopback.isPublic && address === "127.0.0.1" ? null : real.addressFault(address, allowPrivate);
  return { ...real, addressFault };
});

const HOST = "assistant.example.com";
const certificate = makeCertificate(HOST);

beforeAll(() => {
  for (const name of ["HTTPS_PROXY", "https_proxy"]) vi.stubEnv(name, "");
  const { connect } = tls;
  vi.spyOn(tls, "connect").mockImplementation((options) => connect({ ...options, ca: certificate.cert }));
});
afterAll(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  certificate.remove();
});

type Answer = (response: ServerResponse, document: object) => void;
const json =
  (change: object = {}, headers = {}): Answer =>
  (response, document) =>
    response
      .writeHead(200, { "content-type": "application/json", ...headers })
      .end(JSON.stringify({ ...document, ...change }));

/** An app's own site, which publishes its document. */
async function appSite(answer = json()) {
  const seen = { connections: 0, requests: 0 };
  const server = createServer(certificate, (request, response) => {
    seen.requests++;
    answer(response, {
      client_id: `https://${request.headers.host}${request.url}`,
      client_name: "Published Assistant",
      redirect_uris: ["https://app.example.com/callback", "http://localhost/callback"],
    });
  }).on("connection", () => seen.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const { port } = server.address() as AddressInfo;
  return { seen, close, port, documentUrl: `https://${HOST}:${port}/client.json` };
}

/** The error with which a request to authorize comes to the consent page, if any. */
async function errorOf(url: string, options: Parameters<typeof connector>[1]) {
  const response = await fetch(await connector(url, options).begin(), { redirect: "manual" });
  expect(response.status).toBe(302);
  return new URL(response.headers.get("location") ?? "", url).searchParams.get("error");
}

test("the SDK's client connects by its document, which is fetched once, and never registers", async () => {
  const { url, ctx, owner } = await team();
  const { documentUrl, seen, port } = await appSite();
  const browser = await owner.browser();
  const first = await connectApp(url, browser, "scout", connector(url, { documentUrl }));
  // A program on the person's machine listens on whichever port is free.
  const app = connector(url, { documentUrl, redirectUrl: "http://localhost:52163/callback" });
  await connectApp(url, browser, "scout", app);

  expect(await app.report()).toMatchObject({ agent_name: "scout" });
  expect((await first.rest("GET", "/reports")).status).toBe(401);
  expect([seen.requests, await ctx.db.oauthClient.count()]).toEqual([1, 1]);
  expect(await browser.api.connections.request.query({ client_id: documentUrl })).toMatchObject({
    client_name: "Published Assistant",
    publisher: `${HOST}:${port}`,
  });
  expect(await errorOf(url, { documentUrl, redirectUrl: "https://other.example.com/callback" })).toBe(
    "invalid_redirect",
  );
});

test("a document written for many servers is taken, and its app refreshes while its site is down", async () => {
  const { url, ctx, owner } = await team();
  const untidy = {
    scope: "openid everything",
    grant_types: ["authorization_code", "urn:ietf:params:oauth:grant-type:jwt-bearer"],
    client_uri: "https://www.example.com",
    token_endpoint_auth_method: "private_key_jwt",
    token_endpoint_auth_methods_supported: ["none", "private_key_jwt"],
  };
  const { documentUrl, close } = await appSite(json(untidy, { "cache-control": "no-store" }));
  const app = connector(url, { documentUrl });
  await connectApp(url, await owner.browser(), "scout", app);

  close();
  await ctx.db.oauthAccessToken.updateMany({ data: { expiresAt: new Date(0) } });
  expect(await app.report()).toMatchObject({ agent_name: "scout" });
  expect(await errorOf(url, { documentUrl })).toBe("unreadable_document");
});

test("a name that leads to a private address is never connected to, even where webhooks may", async () => {
  loopback.isPublic = false;
  onTestFinished(() => void (loopback.isPublic = true));
  const { url } = await team({ env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });
  const { documentUrl, seen, port } = await appSite();
  for (const address of [
    documentUrl,
    `https://127.0.0.1:${port}/client.json`,
    `https://localhost:${port}/client.json`,
  ])
    expect(await errorOf(url, { documentUrl: address }), address).toBe("unreadable_document");
  expect(seen.connections).toBe(0);
});

test("a document that cannot be trusted is refused, and nothing of it is kept", async () => {
  const { url, ctx } = await team();
  const elsewhere = await appSite();
  const answers: Record<string, Answer> = {
    "a redirect": (response) => response.writeHead(302, { location: elsewhere.documentUrl }).end(),
    "a page": (response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Hello"),
    "another's id": json({ client_id: elsewhere.documentUrl }),
    "a script to return to": json({ redirect_uris: ["javascript:alert(1)"] }),
    "plain HTTP to return to": json({ redirect_uris: ["http://app.example.com/callback"] }),
    "nowhere to return to": json({ redirect_uris: [] }),
    "a NUL": json({ client_name: "a\0b" }),
    "only signed requests": json({ token_endpoint_auth_method: "private_key_jwt" }),
    "too much": json({ padding: "x".repeat(20_000) }),
    "no end": (response) => response.writeHead(200, { "content-type": "application/json" }).write("{"),
  };
  for (const [name, answer] of Object.entries(answers)) {
    const { documentUrl, seen } = await appSite(answer);
    expect([await errorOf(url, { documentUrl }), seen.requests], name).toEqual(["unreadable_document", 1]);
  }
  expect([elsewhere.seen.connections, await ctx.db.oauthClient.count()]).toEqual([0, 0]);
});

test("only a request to authorize causes a fetch, and each counts as a registration from its address", async () => {
  const { url, ctx } = await team();
  const { documentUrl, seen } = await appSite();
  const body = new URLSearchParams({
    grant_type: "refresh_token",
    refresh_token: "dbr_x",
    client_id: documentUrl,
  });
  expect((await fetch(`${url}/api/auth/oauth2/token`, { method: "POST", body })).ok).toBe(false);
  expect(seen.requests).toBe(0);

  const allowance = { key: "registration from 127.0.0.1", limit: REGISTRATIONS.fromOneAddress };
  for (let count = 1; count < allowance.limit; count++) await chargeAttempt(ctx, "tries", [allowance]);
  expect(await errorOf(url, { documentUrl })).toBeNull();
  expect(await errorOf(url, { documentUrl: `${documentUrl}?2` })).toBe("too_many_requests");
  expect(await errorOf(url, { documentUrl })).toBeNull();
  expect(seen.requests).toBe(1);
});

test("on a server that cannot reach the internet, an operator has clients register instead", async () => {
  const { url, owner } = await team({ env: { DEBRIEF_OAUTH_CLIENT_DOCUMENTS: "false" } });
  const { documentUrl, seen } = await appSite();
  const app = await connectApp(url, await owner.browser(), AS_SELF, connector(url, { documentUrl }));
  expect([(await app.rest("GET", "/reports")).status, seen.connections]).toEqual([200, 0]);
});
