import type { RequestListener } from "node:http";
import { expect, test } from "vitest";
import { teamWithProvider } from "#test/single-sign-on";

const hana = { email: "hana@example.org" };

const answer =
  (status: number, body = "<h1>No</h1>"): RequestListener =>
  (_, response) =>
    response
      .writeHead(status, { "content-type": body.startsWith("{") ? "application/json" : "text/html" })
      .end(body);
const hangUp: RequestListener = (request) => request.socket.destroy();

test("each fault of the provider is named as what it is, and the next try works", async () => {
  const { provider, outcomeOf } = await teamWithProvider("okta");
  const faults: [string, RequestListener, string][] = [
    ["/.well-known/openid-configuration", answer(404), "wrong_issuer"],
    ["/.well-known/openid-configuration", answer(503), "provider_unreachable"],
    ["/token", hangUp, "provider_unreachable"],
    ["/token", answer(502), "provider_unreachable"],
    ["/token", answer(400, '{"error":"invalid_grant"}'), "expired"],
    [
      "/token",
      answer(200, '{"access_token":"a","token_type":"bearer","id_token":"a.b.c"}'),
      "invalid_answer",
    ],
    ["/jwks", hangUp, "provider_unreachable"],
    ["/me", answer(503), "provider_unreachable"],
  ];
  for (const [path, fault, failure] of faults) {
    provider.faults.set(path, fault);
    expect.soft(await outcomeOf(hana), path).toBe(failure);
    provider.faults.clear();
  }
  expect(await outcomeOf({})).toBe("access_denied");
  expect(await outcomeOf(hana)).toBe(hana.email);

  // Someone who is known by their subject needs no address.
  provider.faults.set("/me", hangUp);
  expect(await outcomeOf(hana)).toBe(hana.email);
});

test("a provider that never answers is given up on", async () => {
  const { provider, outcomeOf } = await teamWithProvider();
  provider.faults.set("/token", () => {});
  expect(await outcomeOf(hana)).toBe("provider_unreachable");
});

test("a wrong client secret is named", async () => {
  const { outcomeOf } = await teamWithProvider("standard", { DEBRIEF_OIDC_CLIENT_SECRET: "wrong" });
  expect(await outcomeOf(hana)).toBe("client_refused");
});

test("an answer that this browser did not ask for signs no one in", async () => {
  const { url } = await teamWithProvider();
  const start = await fetch(`${url}/api/auth/sso`, { redirect: "manual" });
  for (const cookie of ["", "debrief.sso=nonsense", start.headers.get("set-cookie")?.split(";")[0] ?? ""]) {
    const callback = `${url}/api/auth/callback/oidc?code=a&state=another`;
    const { headers } = await fetch(callback, { headers: { cookie }, redirect: "manual" });
    expect(headers.get("location")).toContain("error=expired");
  }
});
