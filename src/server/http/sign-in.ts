import type { IncomingMessage } from "node:http";
import { Refusal } from "@/core/refusal";
import { ANONYMOUS } from "@/server/access/actor";
import type { Runtime } from "@/server/services/runtime";
import { readText } from "./body";
import { replyOf, type Reply } from "./reply";

/** The library has many more routes. Each changes accounts without an audit entry, so it stays shut. */
const SERVED = new Set([
  "POST /api/auth/sign-in/email",
  "POST /api/auth/sign-out",
  "GET /api/auth/get-session",
]);

export async function serveSignIn(runtime: Runtime, request: IncomingMessage, path: string): Promise<Reply> {
  const { method, headers, url } = request;
  if (!SERVED.has(`${method} ${path}`))
    throw new Refusal("NOT_FOUND", "There is no such route. Sign in at /login.");

  const body = await readText({ ...runtime, actor: ANONYMOUS }, request, headers);
  const { handler } = await runtime.access.signIn();
  return replyOf(
    await handler(
      new Request(runtime.settings.publicUrl + url, {
        method,
        headers: headers as Record<string, string>,
        body: body || null,
      }),
    ),
  );
}
