import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { text } from "@/server/api/schemas";
import { assertOwnOrigin } from "@/server/auth/origin";
import { rememberBrowser } from "@/server/auth/passwords/known-browser";
import { redeemSignInLink, type LinkUse } from "@/server/auth/passwords/redeem-link";
import { json, replyOf, type Reply } from "@/server/http/reply";
import type { User } from "@/server/platform/generated/sqlite/client";
import { DONE } from "@/server/services/done";
import type { Runtime } from "@/server/services/runtime";
import { addressOf, authRequest, readFields } from "./request";

const linkUse = z.object({ token: text(), compromised: z.boolean().optional() });

export function readLinkUse(runtime: Runtime, request: IncomingMessage): Promise<LinkUse> {
  assertOwnOrigin(request.headers, runtime.settings.publicUrl);
  return readFields(runtime, request, linkUse);
}

/** Starts a session for someone who has proved who they are without a password. */
export async function signInCookies(
  runtime: Runtime,
  request: IncomingMessage,
  { id, email }: User,
): Promise<string[]> {
  const session = await (await runtime.auth.signIn()).startSession(id);
  runtime.log.info({ address: addressOf(runtime, request), email }, "signed in");
  return [...session, rememberBrowser(runtime, email, request.headers.cookie)];
}

export async function signInByLink(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const user = await redeemSignInLink(runtime, await readLinkUse(runtime, request));
  return json(200, DONE, { "set-cookie": await signInCookies(runtime, request, user) });
}

/** Reads or ends the browser's session. */
export async function forwardSession(
  runtime: Runtime,
  { method, headers, url = "" }: IncomingMessage,
): Promise<Reply> {
  assertOwnOrigin(headers, runtime.settings.publicUrl);
  const { handler } = await runtime.auth.signIn();
  const body = method === "POST" ? {} : undefined;
  return replyOf(await handler(authRequest(runtime, url, { cookie: headers.cookie, body })));
}
