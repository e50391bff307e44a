import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { isMailList } from "@/core/mail/lists";
import { tidyEmail } from "@/core/people";
import { badRequest } from "@/core/refusal";
import { text } from "@/server/api/schemas";
import { assertOwnOrigin } from "@/server/auth/origin";
import { requestReset } from "@/server/auth/recovery/forgot-password";
import { json, type Reply } from "@/server/http/reply";
import { DONE } from "@/server/services/done";
import { unsubscribe } from "@/server/services/mail/unsubscribe";
import type { Runtime } from "@/server/services/runtime";
import { addressOf, queryOf, readFields } from "./request";

const byEmail = z.object({ email: text().transform(tidyEmail) });

export async function forgotPassword(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  assertOwnOrigin(request.headers, runtime.settings.publicUrl);
  const { email } = await readFields(runtime, request, byEmail);
  await requestReset(runtime, email, addressOf(runtime, request));
  return json(200, DONE);
}

/** RFC 8058: a mail program posts here with no cookie, and follows no redirect. Its body says nothing more. */
export async function unsubscribeByLink(runtime: Runtime, request: IncomingMessage): Promise<Reply> {
  const { token = "", list } = Object.fromEntries(queryOf(request));
  if (!isMailList(list))
    throw badRequest("This link is incomplete. Sign in, and change your mail in Settings.");
  await unsubscribe(runtime, token, list);
  return json(200, DONE);
}

/** Scanners fetch every link in a message, so a GET only leads to a page that asks. */
export function askToUnsubscribe(_: Runtime, request: IncomingMessage): Promise<Reply> {
  return Promise.resolve({
    status: 303,
    headers: { location: `/unsubscribe?${queryOf(request)}` },
    body: "",
  });
}
