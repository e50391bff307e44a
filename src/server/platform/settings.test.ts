import { expect, test } from "vitest";
import { readSettings } from "./settings";

const OIDC = {
  DEBRIEF_OIDC_ISSUER: "https://id.example.com/realms/team/",
  DEBRIEF_OIDC_CLIENT_ID: "debrief",
  DEBRIEF_OIDC_CLIENT_SECRET: "secret",
};

test("lists and issuers are read as people write them", () => {
  const env = {
    ...OIDC,
    DEBRIEF_OIDC_DOMAINS: "Example.com, @example.org",
    DEBRIEF_TRUSTED_PROXIES: "::1 10.0.0.0/8",
  };
  expect(readSettings(env)).toMatchObject({
    oidc: { issuer: "https://id.example.com/realms/team", domains: ["example.com", "example.org"] },
    trustedProxies: ["::1/128", "10.0.0.0/8"],
  });
});

test.for([
  ["DEBRIEF_TRUSTED_PROXIES", "true"],
  ["DEBRIEF_TRUSTED_PROXIES", "1"],
  ["DEBRIEF_OIDC_ISSUER", "id.example.com"],
  ["DEBRIEF_OIDC_ISSUER", ""],
  ["DEBRIEF_OIDC_CLIENT_SECRET", ""],
  ["DEBRIEF_OIDC_DOMAINS", "*"],
  ["DEBRIEF_LOG_LEVEL", "loud"],
])("%s=%j is refused by name", ([name = "", value]) => {
  expect(() => readSettings({ ...OIDC, [name]: value })).toThrow(`${name}: `);
});
