import type { IncomingMessage } from "node:http";
import { parseCookies } from "better-auth/cookies";
import { symmetricDecodeJWT, symmetricEncodeJWT } from "better-auth/crypto";
import { Refusal } from "@/core/refusal";
import { MINUTE, SECOND } from "@/core/time";
import { setCookie } from "@/server/auth/cookies";
import { checkLink, type LinkUse } from "@/server/auth/passwords/redeem-link";
import { admit, assertMayEnter } from "@/server/auth/sso/admit";
import type { Checks } from "@/server/auth/sso/provider";
import { SsoRefusal } from "@/server/auth/sso/refusal";
import { json, type Reply } from "@/server/http/reply";
import type { OidcSettings } from "@/server/platform/settings";
import type { Runtime } from "@/server/services/runtime";
import { queryOf } from "./request";
import { readLinkUse, signInCookies } from "./session";

const COOKIE = "debrief.sso";
const TIME_AT_PROVIDER = 15 * MINUTE;

/** Where a sign-in leads, and the one-time link that it began with, if any. */
interface Purpose {
  next: string;
  link?: LinkUse;
}

function oidcOf({ settings }: Runtime): OidcSettings {
  if (!settings.oidc) throw new Refusal("NOT_FOUND", "Single sign-on is not set up. Sign in at /login.");
  return settings.oidc;
}

const redirect = (location: string, cookies: string[] = []): Reply => ({
  status: 302,
  headers: { location, "set-cookie": cookies },
  body: "",
});

/** The page that the person came from, set to say why they were refused. */
function failureUrl({ settings, log }: Runtime, { next, link }: Purpose, error: unknown): string {
  // A link that expired meanwhile is refused in the ordinary way, and its page says so.
  const refusal = link && error instanceof Refusal ? new SsoRefusal("expired", error.message) : error;
  if (!(refusal instanceof SsoRefusal)) throw error;
  log.warn({ failure: refusal.failure, detail: refusal.detail }, "single sign-on refused");
  const page = link ? `setup?token=${link.token}` : `login?${new URLSearchParams({ next })}`;
  return `${settings.publicUrl}/${page}&error=${refusal.failure}`;
}

/** Where to send the browser. The attempt is kept in an encrypted cookie, so that a stranger's stores nothing here. */
async function start(runtime: Runtime, purpose: Purpose): Promise<{ url: string; cookies: string[] }> {
  try {
    const { url, checks } = await (await runtime.auth.identityProvider(oidcOf(runtime))).start();
    const attempt = await symmetricEncodeJWT(
      { ...purpose, checks },
      runtime.secret,
      COOKIE,
      TIME_AT_PROVIDER / SECOND,
    );
    return { url, cookies: [setCookie(runtime.settings, COOKIE, attempt, TIME_AT_PROVIDER)] };
  } catch (error) {
    return { url: failureUrl(runtime, purpose, error), cookies: [] };
  }
}

export async function startSingleSignOn(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const { publicUrl } = runtime.settings;
  const asked = queryOf(request).get("next") ?? "/";
  const target = URL.canParse(asked, publicUrl) ? new URL(asked, publicUrl) : undefined;
  const next = target?.origin === publicUrl ? target.pathname + target.search : "/";
  const { url, cookies } = await start(runtime, { next });
  return redirect(url, cookies);
}

/** A POST, so that no other site can link its visitor's identity to an account of its choosing. */
export async function startSingleSignOnByLink(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const link = await readLinkUse(runtime, request);
  await checkLink(runtime, runtime.db, link);
  const { url, cookies } = await start(runtime, { next: "/", link });
  return json(200, { url }, { "set-cookie": cookies });
}

export async function finishSingleSignOn(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const { settings, secret, auth } = runtime;
  const oidc = oidcOf(runtime);
  const encrypted = parseCookies(request.headers.cookie ?? "").get(COOKIE) ?? "";
  const attempt = await symmetricDecodeJWT<Purpose & { checks: Checks }>(encrypted, secret, COOKIE);
  try {
    if (!attempt) throw new SsoRefusal("expired");
    const identity = await (await auth.identityProvider(oidc)).finish(queryOf(request), attempt.checks);
    const user = await admit(runtime, oidc, identity, attempt.link);
    const cookies = await signInCookies(runtime, request, user);
    // A takeover that was reported since `admit` has ended the other sessions, and may have missed this one.
    await assertMayEnter(runtime.db, user);
    return redirect(settings.publicUrl + attempt.next, [...cookies, setCookie(settings, COOKIE, "", 0)]);
  } catch (error) {
    return redirect(failureUrl(runtime, attempt ?? { next: "/" }, error));
  }
}
