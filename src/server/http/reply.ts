import type { ServerResponse } from "node:http";
import { HTTP_STATUS, type Refusal } from "@/core/refusal";

const LONG_BODY = 64 * 1024;

/** An answer, before it is given to Node or to a web `Response`. */
export interface Reply {
  status: number;
  headers: Record<string, string | string[]>;
  body: string | Buffer;
}

export function json(status: number, value: unknown, headers?: Reply["headers"]): Reply {
  return { status, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(value) };
}

export function headersOfRefusal({ code, retryAfterSeconds }: Refusal): Record<string, string> {
  return {
    ...(retryAfterSeconds && { "retry-after": String(retryAfterSeconds) }),
    ...(code === "UNAUTHORIZED" && { "www-authenticate": "Bearer" }),
  };
}

export function refuse(refusal: Refusal): Reply {
  const { code, message } = refusal;
  return json(HTTP_STATUS[code], { code, message }, headersOfRefusal(refusal));
}

export async function replyOf(response: Response): Promise<Reply> {
  const headers = { ...Object.fromEntries(response.headers), "set-cookie": response.headers.getSetCookie() };
  return { status: response.status, headers, body: await response.text() };
}

export function send(response: ServerResponse, { status, headers, body }: Reply): void {
  // Whatever is left of a refused request is read and dropped, or its sender might never see this answer.
  response.req.resume();
  // Given a long string, Node would measure it again and copy it twice.
  const bytes = typeof body === "string" && body.length > LONG_BODY ? Buffer.from(body) : body;
  response.writeHead(status, {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "content-length": Buffer.byteLength(bytes),
    ...headers,
  });
  response.end(bytes);
}
