import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { freePort } from "#test/addresses";
import { clients, PASSWORD, signIn } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { serve, team } from "#test/server";
import { MINUTE } from "@/core/time";
import { proceduresOf } from "@/server/api/procedures";
import { appRouter } from "@/server/api/root";
import { chargeGuess, GUESSES } from "@/server/auth/passwords/guess-limit";

const OWNER = "owner@example.com";

const attempt = (url: string, email: string, password: string, headers = {}) =>
  clients(url, headers).rest("POST", "/auth/sign-in/email", { email, password });

const from = (address: string) => ({ "x-forwarded-for": address });

test("wrong passwords are limited, whatever address they claim and however many come at once", async () => {
  const clock = stoppedClock();
  const { url, colleague } = await team({ clock });
  const guesses = Array.from({ length: GUESSES.fromOneSource + 5 }, (_, index) =>
    attempt(url, index % 2 ? OWNER : " Owner@Example.com", "wrong password", from(`203.0.113.${index}`)),
  );
  const statuses = (await Promise.all(guesses)).map(({ status }) => status).sort();
  expect(statuses).toEqual([...Array(GUESSES.fromOneSource).fill(401), ...Array(5).fill(429)]);

  const locked = await attempt(url, OWNER, PASSWORD);
  expect([locked.status, locked.headers.get("retry-after")]).toEqual([429, "900"]);
  expect((await attempt(url, colleague.email, PASSWORD)).status).toBe(200);
  clock.advance(15 * MINUTE);
  expect((await attempt(url, OWNER.toUpperCase(), PASSWORD)).status).toBe(200);
});

test("behind a trusted proxy, only the address that the proxy added counts", async () => {
  const { url, ctx } = await team({ env: { DEBRIEF_TRUSTED_PROXIES: "127.0.0.1" } });
  for (let count = 0; count < GUESSES.fromOneSource; count++)
    await chargeGuess(ctx, OWNER, { address: "203.0.113.9" });

  expect((await attempt(url, OWNER, PASSWORD, from("198.51.100.1, 203.0.113.9"))).status).toBe(429);
  expect((await attempt(url, OWNER, PASSWORD, from("203.0.113.9, 198.51.100.1"))).status).toBe(200);
});

test("guesses from many addresses lock an account, but not a browser that has signed in to it, nor a reset link", async () => {
  const { url, ctx, admin, colleague } = await team();
  const known = await signIn(url, OWNER);
  const anothers = await signIn(url, colleague.email);
  for (let count = 0; count < GUESSES.forOneAccount; count++)
    await chargeGuess(ctx, OWNER, { address: `203.0.113.${count}` });

  expect((await attempt(url, OWNER, PASSWORD)).status).toBe(429);
  expect((await attempt(url, OWNER, PASSWORD, anothers)).status).toBe(429);
  expect((await attempt(url, OWNER, PASSWORD, known)).status).toBe(200);

  const link = new URL((await admin.api.people.resetLink.mutate({ email: OWNER })).url);
  await clients(url).api.people.redeemLink.mutate({
    token: link.searchParams.get("token") ?? "",
    password: "another one",
    compromised: false,
  });
  expect((await attempt(url, OWNER, "another one")).status).toBe(200);
});

test("an address that tries many accounts is left one guess at each, so its neighbours still get in", async () => {
  const { url, ctx, colleague } = await team();
  for (let count = 0; count < GUESSES.beforeAddressIsSuspect; count++)
    await chargeGuess(ctx, `nobody${count}@example.com`, { address: "127.0.0.1" });

  expect((await attempt(url, OWNER, "wrong password")).status).toBe(401);
  expect((await attempt(url, OWNER, "wrong again")).status).toBe(429);
  for (let count = 0; count < 2; count++)
    expect((await attempt(url, colleague.email, PASSWORD)).status).toBe(200);
});

test("a page on another origin cannot use the cookie at any route or socket", async () => {
  const { url, admin } = await team();
  const { cookie } = await signIn(url, admin.email);
  const signs: Record<string, string>[] = [
    { origin: "https://other.example.com" },
    { origin: "http://127.0.0.1:1" },
    { origin: url.replace("http:", "https:") },
    { origin: "null" },
    { "sec-fetch-site": "same-site", "sec-fetch-dest": "script" },
  ];
  const requests = proceduresOf(appRouter)
    .filter(({ open }) => !open)
    .flatMap(({ name, type, rest }) => [
      [type === "query" ? "GET" : "POST", `/trpc/${name}`],
      ...(rest ? [[rest.method, rest.path.replace(/[{}]/g, "")]] : []),
    ]);
  requests.push(["GET", "/auth/get-session"], ["POST", "/auth/sign-out"], ["POST", "/auth/sign-in/email"]);

  for (const sign of signs) {
    const page = clients(url, { cookie, ...sign });
    for (const [method = "", path = ""] of requests)
      expect((await page.rest(method, path)).status, path).toBe(403);
    await expect(page.listen()).rejects.toMatchObject({ data: { code: "FORBIDDEN" } });
    await expect(page.mcp()).rejects.toMatchObject({ code: expect.toBeOneOf([401, 403]) });
  }
  expect((await clients(url, { cookie, origin: url }).rest("GET", "/me")).status).toBe(200);
});

test("a socket cannot be opened by a script tag, which names no origin", async () => {
  const { url } = await serve();
  expect((await fetch(`${url}/socket.io/?EIO=4&transport=polling`)).status).toBe(200);
  expect((await fetch(`${url}/socket.io/?EIO=4&transport=polling&j=0`)).status).toBe(403);
});

test.for(["/sign-up/email", "/update-user", "/change-password", "/sign-in/social", "/oauth2/create-client"])(
  "the library's %s is not served",
  async (path) => {
    const { anonymous } = await serve();
    expect((await anonymous.rest("POST", `/auth${path}`, {})).status).toBe(404);
  },
);

test.for([
  { publicUrl: "http://debrief.internal:3000", isSecure: false },
  { publicUrl: "https://debrief.example.com", isSecure: true },
])("at $publicUrl, Secure cookies and OAuth are $isSecure", async ({ publicUrl, isSecure }) => {
  const port = await freePort();
  const { scout } = await team({ env: { PORT: String(port), DEBRIEF_PUBLIC_URL: publicUrl } });
  const local = `http://127.0.0.1:${port}`;

  const cookies = (await attempt(local, OWNER, PASSWORD, { origin: publicUrl })).headers.getSetCookie();
  expect(cookies.map((cookie) => /HttpOnly/.test(cookie) && /; Secure/.test(cookie))).toEqual([
    isSecure,
    isSecure,
  ]);

  const challenge = (await fetch(`${local}/mcp`, { method: "POST" })).headers.get("www-authenticate");
  expect(challenge?.includes(publicUrl)).toBe(isSecure);
  const metadata = await fetch(`${local}/.well-known/oauth-protected-resource/mcp`);
  expect(await metadata.json()).toMatchObject(
    isSecure ? { resource: `${publicUrl}/mcp` } : { code: "NOT_FOUND" },
  );
  expect((await clients(local, scout.headers).tool("list_reports")).isError).toBe(false);
});

test("an identity provider that is down holds up no one with a password", async () => {
  const oidc = {
    DEBRIEF_OIDC_ISSUER: `http://127.0.0.1:${await freePort()}`,
    DEBRIEF_OIDC_CLIENT_ID: "debrief",
    DEBRIEF_OIDC_CLIENT_SECRET: "secret",
  };
  const { url } = await team({ env: oidc });
  const start = await fetch(`${url}/api/auth/sso?next=https://other.example.com`, { redirect: "manual" });
  expect(start.headers.get("location")).toBe(`${url}/login?next=%2F&error=provider_unreachable`);
  expect((await attempt(url, OWNER, PASSWORD)).status).toBe(200);
});

test("behind an unlisted proxy, a stranger's guesses lock out no browser that its people have used", async () => {
  const { url, ctx, colleague } = await team();
  const cookieOf = ({ headers }: { headers: Headers }) => ({
    cookie: headers
      .getSetCookie()
      .map((cookie) => cookie.split(";")[0])
      .join("; "),
  });
  const shared = cookieOf(await attempt(url, colleague.email, PASSWORD, await signIn(url, OWNER)));
  const signature = createHmac("sha256", ctx.secret).update(`known browser ${OWNER}`).digest("hex");
  const fromFirstRelease = { cookie: `debrief.known_browser=${signature}` };
  const formerIntruder = await signIn(url, OWNER);

  for (const guesser of [{}, formerIntruder]) {
    const guesses = Array.from({ length: GUESSES.fromOneSource }, () =>
      attempt(url, OWNER, "wrong", guesser),
    );
    await Promise.all(guesses);
    expect((await attempt(url, OWNER, PASSWORD, guesser)).status).toBe(429);
    for (const browser of [shared, fromFirstRelease])
      expect((await attempt(url, OWNER, PASSWORD, browser)).status).toBe(200);
  }
});
