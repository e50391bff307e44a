import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { LRUCache } from "lru-cache";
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
import { followCancellation } from "./cancellation";
import { assertNotForeignPage } from "./origin";
import { openMcpRequest, type McpRequest } from "./request";
import { createMcpServer } from "./server";

/** Stateless streamable HTTP. Each request has a transport of its own, because every client numbers its requests from 1. */
export async function serveMcp(runtime: Runtime, request: Request): Promise<Response> {
  const open = openMcpRequest(request);
  try {
    return await answer(runtime, request, open);
  } catch (error) {
    // The rest is read and dropped, or its connection would stay busy and its sender might never see the answer.
    open.body.resume();
    return refuseMessage(runtime, toRefusal(error, runtime.log));
  } finally {
    open.end();
  }
}

async function answer(runtime: Runtime, request: Request, open: McpRequest): Promise<Response> {
  if (request.method !== "POST") {
    throw new Refusal(
      "METHOD_NOT_SUPPORTED",
      "This MCP server keeps no session or stream. Send each message by POST.",
    );
  }
  // Ignore cookies, so that a web page cannot call MCP as its visitor.
  const { cookie, ...headers } = Object.fromEntries(request.headers);
  assertNotForeignPage(headers.origin, runtime.settings.publicUrl);
  const ctx = await contextOf(runtime, headers, { request: open });
  assertLinkShows(ctx.actor, undefined);
  const parsedBody = (await readJson(ctx, open.body, headers)) ?? null;
  await tidyArguments(ctx, parsedBody);
  followCancellation(ctx.actor, parsedBody, open);

  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await createMcpServer(ctx).connect(transport);
  return transport.handleRequest(sdkRequests.memo(headers["mcp-protocol-version"] ?? ""), { parsedBody });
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

/**
 * The request that the SDK is shown, by protocol version. The answer is always JSON, so whatever a client says that it
 * accepts, the SDK has no cause to refuse it.
 */
const sdkRequests = new LRUCache<string, Request>({
  max: 20,
  memoMethod: (version) =>
    new Request("http://debrief/mcp", {
      method: "POST",
      headers: {
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
        ...(version && { "mcp-protocol-version": version }),
      },
    }),
});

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
