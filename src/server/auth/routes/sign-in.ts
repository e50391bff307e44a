import type { IncomingMessage } from "node:http";
import { parseCookies } from "better-auth/cookies";
import { z } from "zod";
import { tidyEmail } from "@/core/people";
import { Refusal } from "@/core/refusal";
import { DAY, SECOND } from "@/core/time";
import { assertOwnOrigin } from "@/server/auth/origin";
import { chargeGuess, knownBrowserMark } from "@/server/auth/passwords/guess-limit";
import { text } from "@/server/api/schemas";
import type { Runtime } from "@/server/services/runtime";
import { addressOf, authRequest, queryOf, readFields, type AuthRouteTable } from "./request";
import { replyOf, type Reply } from "@/server/http/reply";

const KNOWN_BROWSER = "debrief.known_browser";
const KNOWN_FOR_SECONDS = (365 * DAY) / SECOND;

const credentials = z.object({ email: text().transform(tidyEmail), password: z.string() });

async function signInByPassword(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  assertOwnOrigin(request.headers, runtime.settings.publicUrl);
  const body = await readFields(runtime, request, credentials);
  const address = addressOf(runtime, request);
  const mark = knownBrowserMark(runtime, body.email);
  const isKnown = parseCookies(request.headers.cookie ?? "").get(KNOWN_BROWSER) === mark;

  const refund = await chargeGuess(runtime, body.email, isKnown ? { holder: "known browser" } : { address });
  const { handler } = await runtime.auth.signIn();
  const response = await handler(authRequest(runtime, "/api/auth/sign-in/email", { body }));
  if (!response.ok) {
    // Not the email: people type their password into that field.
    runtime.log.warn({ address }, "sign-in refused");
    return replyOf(response);
  }

  await refund();
  runtime.log.info({ address, email: body.email }, "signed in");
  const secure = runtime.settings.publicUrl.startsWith("https:") ? "; Secure" : "";
  response.headers.append(
    "set-cookie",
    `${KNOWN_BROWSER}=${mark}; Max-Age=${KNOWN_FOR_SECONDS}; Path=/api/auth; HttpOnly; SameSite=Strict${secure}`,
  );
  return replyOf(response);
}

async function useSession(runtime: Runtime, { method, headers, url = "" }: IncomingMessage): Promise<Reply> {
  assertOwnOrigin(headers, runtime.settings.publicUrl);
  const { handler } = await runtime.auth.signIn();
  const body = method === "POST" ? {} : undefined;
  return replyOf(await handler(authRequest(runtime, url, { cookie: headers.cookie, body })));
}

async function startSingleSignOn(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const { publicUrl } = runtime.settings;
  const next = queryOf(request).get("next") ?? "/";
  const target = URL.canParse(next, publicUrl) ? new URL(next, publicUrl) : undefined;
  const path = target?.origin === publicUrl ? target.pathname + target.search : "/";
  const body = {
    provider: "oidc",
    callbackURL: publicUrl + path,
    errorCallbackURL: `${publicUrl}/login?${new URLSearchParams({ next: path })}`,
  };

  const { handler } = await runtime.auth.singleSignOn();
  const reply = await replyOf(await handler(authRequest(runtime, "/api/auth/sign-in/social", { body })));
  const location = reply.headers.location ?? `${body.errorCallbackURL}&error=provider_unreachable`;
  return { status: 302, headers: { location, "set-cookie": reply.headers["set-cookie"] ?? [] }, body: "" };
}

async function finishSingleSignOn(runtime: Runtime, { headers, url = "" }: IncomingMessage): Promise<Reply> {
  const { handler } = await runtime.auth.singleSignOn();
  return replyOf(await handler(authRequest(runtime, url, { cookie: headers.cookie })));
}

/** The library has many more routes. Each changes accounts without an audit entry, so it stays shut. */
const routes: AuthRouteTable = {
  "POST /api/auth/sign-in/email": signInByPassword,
  "POST /api/auth/sign-out": useSession,
  "GET /api/auth/get-session": useSession,
  "GET /api/auth/sso": startSingleSignOn,
  "GET /api/auth/callback/oidc": finishSingleSignOn,
};

export function serveSignIn(runtime: Runtime, request: IncomingMessage, path: string): Promise<Reply> {
  const route = routes[`${request.method} ${path}`];
  if (!route) throw new Refusal("NOT_FOUND", "There is no such route. Sign in at /login.");
  return route(runtime, request);
}
