import assert from "node:assert/strict";
import { once } from "node:events";
import { request, type ClientRequest, type IncomingMessage } from "node:http";
import type { Clients } from "#test/clients";
import type { Rig } from "./rig";

export const FILING_PATHS = ["/api/reports", "/api/trpc/reports.create", "/mcp"];

/** A request that files these arguments, which are JSON text, at a transport. */
export const envelope = (path: string, text: string) =>
  Buffer.from(
    path === "/mcp"
      ? `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"report","arguments":${text}}}`
      : text,
  );

export const withPayload = (payload: string, type = "flood.data") =>
  `{"report_type":"${type}","title":"Flood","payload":${payload}}`;

/** Keeps only how an answer opens, so that reading a large one does not stall the test's own clock. */
async function answerTo(sending: ClientRequest) {
  const [response] = (await once(sending, "response")) as [IncomingMessage];
  let opening = "";
  let bytes = 0;
  for await (const chunk of response) {
    if (bytes < 2000) opening += chunk.subarray(0, 2000);
    bytes += chunk.length;
  }
  // A tool's refusal comes with status 200, so the code is what all clients have in common.
  const status = response.statusCode ?? 0;
  const code = /code\\?":\\?"([A-Z_]+)/.exec(opening)?.[1] ?? (status < 300 ? "OK" : String(status));
  return { status, code, opening, bytes };
}

/** Starts a POST on a connection of its own, and leaves its body to the caller. With no length, it is chunked. */
export function startPost(rig: Rig, { headers }: Pick<Clients, "headers">, path: string, length?: number) {
  const sending = request(rig.server.url + path, {
    method: "POST",
    agent: false,
    headers: {
      ...headers,
      connection: "keep-alive",
      ...(length !== undefined && { "content-length": length }),
    },
  });
  sending.on("error", () => undefined).flushHeaders();
  const answer = answerTo(sending).finally(() => sending.destroy());
  // A sender that hangs up never asks for its answer.
  answer.catch(() => undefined);
  return { sending, answer };
}

export function post(rig: Rig, from: Clients, path: string, body: Buffer, { isChunked = false } = {}) {
  const { sending, answer } = startPost(rig, from, path, isChunked ? undefined : body.length);
  sending.end(body);
  return answer;
}

export function get(rig: Rig, { headers }: Clients, path: string) {
  return answerTo(request(rig.server.url + path, { agent: false, headers }).end());
}

type Answer = Awaited<ReturnType<typeof answerTo>>;

export function assertAnswer({ code, opening }: Answer, ...allowed: string[]) {
  assert.ok(
    allowed.includes(code),
    `Expected ${allowed.join(" or ")}, got ${code}: ${opening.slice(0, 300)}`,
  );
}

export function idIn(answer: Answer) {
  assertAnswer(answer, "OK");
  return /report_id\\?":\\?"([\w-]+)/.exec(answer.opening)?.[1] ?? assert.fail(answer.opening);
}
