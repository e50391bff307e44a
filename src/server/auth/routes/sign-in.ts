import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { tidyEmail } from "@/core/people";
import { Refusal } from "@/core/refusal";
import { text } from "@/server/api/schemas";
import { assertOwnOrigin } from "@/server/auth/origin";
import { chargeGuess } from "@/server/auth/passwords/guess-limit";
import { findMark, rememberBrowser } from "@/server/auth/passwords/known-browser";
import { assertPasswordsOn, PASSWORD } from "@/server/auth/passwords/store";
import { replyOf, type Reply } from "@/server/http/reply";
import type { Runtime } from "@/server/services/runtime";
import { askToUnsubscribe, forgotPassword, unsubscribeByLink } from "./mail";
import { addressOf, authRequest, readFields, type AuthRouteTable } from "./request";
import { forwardSession, signInByLink } from "./session";
import { finishSingleSignOn, startSingleSignOn, startSingleSignOnByLink } from "./single-sign-on";

const credentials = z.object({ email: text().transform(tidyEmail), password: z.string() });

async function passwordHashOf({ db }: Runtime, email: string): Promise<string | null | undefined> {
  return (await db.account.findFirst({ where: { ...PASSWORD, user: { email } } }))?.password;
}

async function signInByPassword(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  assertOwnOrigin(request.headers, runtime.settings.publicUrl);
  assertPasswordsOn(runtime);
  const body = await readFields(runtime, request, credentials);
  const address = addressOf(runtime, request);
  const { cookie } = request.headers;
  const mark = findMark(runtime, body.email, cookie);

  const refund = await chargeGuess(runtime, body.email, mark ? { mark } : { address });
  const { handler } = await runtime.auth.signIn();
  const hash = await passwordHashOf(runtime, body.email);
  const response = await handler(authRequest(runtime, "/api/auth/sign-in/email", { body }));
  if (!response.ok) {
    // Not the email: people type their password into that field.
    runtime.log.warn({ address }, "sign-in refused");
    return replyOf(response);
  }

  // Checking a password is slow. A reset in that time has ended the other sessions, and missed this one.
  if (hash !== (await passwordHashOf(runtime, body.email))) {
    const { token } = (await response.json()) as { token: string };
    await runtime.db.write((tx) => tx.session.deleteMany({ where: { token } }));
    throw new Refusal("UNAUTHORIZED", "The password was changed just now. Sign in with the new one.");
  }

  await refund();
  runtime.log.info({ address, email: body.email }, "signed in");
  response.headers.append("set-cookie", rememberBrowser(runtime, body.email, cookie));
  return replyOf(response);
}

/** The library has many more routes. Each changes accounts without an audit entry, so it is not served. */
const routes: AuthRouteTable = {
  "POST /api/auth/sign-in/email": signInByPassword,
  "POST /api/auth/sign-in/link": signInByLink,
  "POST /api/auth/sign-out": forwardSession,
  "GET /api/auth/get-session": forwardSession,
  "GET /api/auth/sso": startSingleSignOn,
  "POST /api/auth/sso": startSingleSignOnByLink,
  "GET /api/auth/callback/oidc": finishSingleSignOn,
  "POST /api/auth/forgot-password": forgotPassword,
  "GET /api/auth/unsubscribe": askToUnsubscribe,
  "POST /api/auth/unsubscribe": unsubscribeByLink,
};

export function serveSignIn(runtime: Runtime, request: IncomingMessage, path: string): Promise<Reply> {
  const route = routes[`${request.method} ${path}`];
  if (!route) throw new Refusal("NOT_FOUND", "There is no such route. Sign in at /login.");
  return route(runtime, request);
}
