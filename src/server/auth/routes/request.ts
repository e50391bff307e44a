import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import { ANONYMOUS } from "@/server/access/actor";
import { refusalOfInput } from "@/server/api/refusals";
import { clientAddress } from "@/server/auth/client-address";
import { readJson } from "@/server/http/body";
import type { Reply } from "@/server/http/reply";
import type { Runtime } from "@/server/services/runtime";

/** Serves one route of sign-in or OAuth. */
export type AuthRoute = (runtime: Runtime, request: IncomingMessage) => Promise<Reply>;

/** By method and path, as in `GET /api/auth/sso`. */
export type AuthRouteTable = Record<string, AuthRoute>;

export function addressOf({ settings }: Runtime, request: IncomingMessage): string {
  return clientAddress(request, settings.trustedProxies);
}

export const queryOf = ({ url = "" }: IncomingMessage): URLSearchParams =>
  new URL(url, "http://debrief").searchParams;

export async function readFields<Fields>(
  runtime: Runtime,
  request: IncomingMessage,
  schema: z.ZodType<Fields>,
): Promise<Fields> {
  const { data, error } = schema.safeParse(
    await readJson({ ...runtime, actor: ANONYMOUS }, request, request.headers),
  );
  if (error) throw refusalOfInput(error);
  return data;
}

interface Forwarded {
  /** Makes it a POST: of a form, or of JSON. */
  body?: URLSearchParams | object;
  cookie?: string;
  authorization?: string;
}

/**
 * A request for better-auth that holds only what is named here. It claims our own origin, so a route that passes on
 * a cookie with a body must have checked the real one.
 */
export function authRequest(
  { settings }: Runtime,
  path: string,
  { body, cookie, authorization }: Forwarded = {},
): Request {
  const isForm = body instanceof URLSearchParams;
  return new Request(settings.publicUrl + path, {
    method: body ? "POST" : "GET",
    headers: {
      origin: settings.publicUrl,
      "content-type": isForm ? "application/x-www-form-urlencoded" : "application/json",
      ...(cookie && { cookie }),
      ...(authorization && { authorization }),
    },
    body: isForm ? body : JSON.stringify(body),
  });
}
