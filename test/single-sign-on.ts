import { onTestFinished } from "vitest";
import { freePort } from "./addresses";
import { clients } from "./clients";
import { startIdentityProvider, type Account, type ProviderName } from "./identity-provider";
import { team } from "./server";

/** Keeps cookies as a browser does, and follows no redirect by itself. */
function cookieJar() {
  const hosts = new Map<string, Map<string, string>>();
  const cookieFor = (url: string) => [...(hosts.get(new URL(url).host)?.values() ?? [])].join("; ");

  async function send(url: string, init: RequestInit = {}) {
    const { host } = new URL(url);
    const headers = { ...init.headers, cookie: cookieFor(url) };
    const response = await fetch(url, { ...init, headers, redirect: "manual" });
    const cookies = hosts.get(host) ?? new Map<string, string>();
    for (const [pair = ""] of response.headers.getSetCookie().map((cookie) => cookie.split(";")))
      cookies.set(pair.slice(0, pair.indexOf("=")), pair);
    hosts.set(host, cookies);
    return response;
  }
  return { send, cookieFor };
}

type Link = { url?: string; compromised?: boolean };

/** Goes to the provider and back in a new browser, from the sign-in page or from a one-time link's. */
export async function signInThroughProvider(url: string, account: Account, link?: Link) {
  const jar = cookieJar();
  let at = `${url}/api/auth/sso`;
  if (link) {
    const body = JSON.stringify({ token: tokenOf(link.url), compromised: link.compromised });
    const response = await jar.send(at, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.message);
    at = answer.url;
  }
  while (!at.startsWith(url) || at.includes("/api/auth/")) {
    if (!["127.0.0.1", "localhost"].includes(new URL(at).hostname))
      throw new Error(`${at} is not on loopback.`);
    const form = { method: "POST", body: new URLSearchParams({ account: JSON.stringify(account) }) };
    const response = await jar.send(at, at.includes("/interaction/") ? form : {});
    const location = response.headers.get("location");
    if (!location) throw new Error(`${at} answered ${response.status}: ${await response.text()}`);
    at = new URL(location, at).href;
  }
  const browser = clients(url, { cookie: jar.cookieFor(url), origin: url });
  const me = await browser.rest("GET", "/me");
  /** Who is signed in, or else the code of the refusal. */
  const outcome: string = me.status === 200 ? me.body.email : new URL(at).searchParams.get("error");
  return { ...browser, outcome };
}

/** A team with single sign-on, which anyone at example.org may join. */
export async function teamWithProvider(name: ProviderName = "standard", env: Record<string, string> = {}) {
  const PORT = String(await freePort());
  const provider = await startIdentityProvider(`http://127.0.0.1:${PORT}/api/auth/callback/oidc`, name);
  onTestFinished(provider.stop);
  const server = await team({
    env: { ...provider.settings, PORT, DEBRIEF_OIDC_DOMAINS: "example.org", ...env },
  });
  const signInAs = (account: Account, link?: Link) => signInThroughProvider(server.url, account, link);
  const outcomeOf = async (...attempt: Parameters<typeof signInAs>) => (await signInAs(...attempt)).outcome;
  return { ...server, provider, signInAs, outcomeOf };
}

export const tokenOf = (link = "") => new URL(link).searchParams.get("token") ?? "";
