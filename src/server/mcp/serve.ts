import { PassThrough, pipeline, Readable } from "node:stream";
import type { ReadableStream as NodeWebStream } from "node:stream/web";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { isJsonObject } from "@/core/json/value";
import { HTTP_STATUS, Refusal } from "@/core/refusal";
import { assertLinkShows } from "@/server/access/policy";
import { toRefusal } from "@/server/api/refusals";
import { challengeOf } from "@/server/auth/oauth/config";
import { parseEnvelope, readJson } from "@/server/http/body";
import { contextOf } from "@/server/http/context";
import { headersOfRefusal } from "@/server/http/reply";
import type { Context } from "@/server/services/context";
import type { Runtime } from "@/server/services/runtime";
import type { OpenRequest } from "@/server/services/workload/admission";
import { followCancellation } from "./cancellation";
import { assertNotForeignPage } from "./origin";
import { createMcpServer } from "./server";

/** Stateless streamable HTTP. Each request has a transport of its own, because every client numbers its requests from 1. */
export async function serveMcp(runtime: Runtime, request: Request): Promise<Response> {
  const source = request.body ? Readable.fromWeb(request.body as NodeWebStream) : Readable.from([]);
  // Next's stream cannot be cancelled until its sender sends more, so a stalled one is read through a stream that can.
  // The callback has nothing to do, because an error also reaches whoever reads the body.
  const body = pipeline(source, new PassThrough(), () => undefined);
  const ended = new AbortController();
  request.signal.addEventListener("abort", () => ended.abort());

  try {
    return await answer(runtime, request, body, ended);
  } catch (error) {
    // The rest is read and dropped, or its connection would stay busy and its sender might never see the answer.
    body.resume();
    return refuseMessage(runtime, toRefusal(error, runtime.log));
  } finally {
    ended.abort();
  }
}

async function answer(
  runtime: Runtime,
  request: Request,
  body: Readable,
  ended: AbortController,
): Promise<Response> {
  if (request.method !== "POST") {
    throw new Refusal(
      "METHOD_NOT_SUPPORTED",
      "This MCP server keeps no session or stream. Send each message by POST.",
    );
  }
  // Ignore cookies, so that a web page cannot call MCP as its visitor.
  const { cookie, ...headers } = Object.fromEntries(request.headers);
  assertNotForeignPage(headers.origin, runtime.settings.publicUrl);
  const open: OpenRequest = {
    hasEnded: () => ended.signal.aborted || request.signal.aborted,
    onEnd: (listener) => ended.signal.addEventListener("abort", listener),
    abort: () => void body.destroy(new Error("The request took too long.")),
  };
  const ctx = await contextOf(runtime, headers, { request: open });
  assertLinkShows(ctx.actor, undefined);
  const parsedBody = (await readJson(ctx, body, headers)) ?? null;
  await tidyArguments(ctx, parsedBody);
  followCancellation(ctx.actor, parsedBody, ended);

  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await createMcpServer(ctx).connect(transport);
  return transport.handleRequest(asTheSdkExpects(headers["mcp-protocol-version"]), { parsedBody });
}

/** Some clients pass on a model's arguments as the text that it wrote, or as null. The SDK takes only an object. */
async function tidyArguments(ctx: Context, message: unknown): Promise<void> {
  const params = isJsonObject(message) && message.method === "tools/call" ? message.params : undefined;
  if (!isJsonObject(params)) return;
  const sent =
    typeof params.arguments === "string"
      ? (await parseEnvelope(ctx, params.arguments))?.value
      : params.arguments;
  Object.assign(params, { arguments: sent ?? {} });
}

/** The answer is always JSON, so whatever a client says that it accepts, the SDK has no cause to refuse it. */
function asTheSdkExpects(version: string | undefined): Request {
  return new Request("http://debrief/mcp", {
    method: "POST",
    headers: {
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...(version && { "mcp-protocol-version": version }),
    },
  });
}

/** Reads both as a JSON-RPC error and as one of our own. */
function refuseMessage({ settings }: Runtime, refusal: Refusal): Response {
  const { code, message } = refusal;
  const error = { code: code === "BAD_REQUEST" ? ErrorCode.ParseError : ErrorCode.InvalidRequest, message };
  const headers = {
    ...headersOfRefusal(refusal),
    ...(code === "METHOD_NOT_SUPPORTED" && { allow: "POST" }),
    ...(code === "UNAUTHORIZED" && { "www-authenticate": challengeOf(settings) }),
  };
  return Response.json(
    { jsonrpc: "2.0", id: null, error, code, message },
    { status: HTTP_STATUS[code], headers },
  );
}
