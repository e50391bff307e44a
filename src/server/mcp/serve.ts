import { Writable } from "node:stream";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { isJsonObject } from "@/core/json/value";
import { HTTP_STATUS, Refusal } from "@/core/refusal";
import { challengeOf } from "@/server/access/oauth";
import { toRefusal } from "@/server/api/refusals";
import { parseEnvelope, readJson } from "@/server/http/body";
import { contextOf } from "@/server/http/context";
import { headersOfRefusal } from "@/server/http/reply";
import type { Context } from "@/server/services/context";
import type { Runtime } from "@/server/services/runtime";
import { bodyOf } from "./body";
import { assertNotForeignPage } from "./origin";
import { answerToolCall, createMcpServer } from "./server";

/** Stateless streamable HTTP. Each request has a transport of its own, because every client numbers its requests from 1. */
export async function serveMcp(runtime: Runtime, request: Request): Promise<Response> {
  const body = bodyOf(request);
  // Next keeps the connection to itself, so this stands in for it. A tool's result is small, so it may end before that is sent.
  const exchange = new Writable().once("close", () => body.emit("aborted"));
  try {
    if (request.method !== "POST") {
      throw new Refusal(
        "METHOD_NOT_SUPPORTED",
        "This MCP server keeps no session or stream. Send each message by POST.",
      );
    }
    const { cookie, ...headers } = Object.fromEntries(request.headers);
    assertNotForeignPage(headers.origin, runtime.settings.publicUrl);
    const ctx = await contextOf(runtime, headers, { exchange });

    const parsedBody = (await readJson(ctx, body, headers)) ?? null;
    await tidyArguments(ctx, parsedBody);

    const answer = await answerToolCall(ctx, parsedBody, headers["mcp-protocol-version"]);
    if (answer)
      return new Response(JSON.stringify(answer), { headers: { "content-type": "application/json" } });

    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await createMcpServer(ctx).connect(transport);
    return await transport.handleRequest(asTheSdkExpects(request), { parsedBody });
  } catch (error) {
    // The rest is read and dropped, or its connection would stay busy and its sender might never see the answer.
    body.resume();
    return refuseMessage(runtime, toRefusal(error, runtime.log));
  } finally {
    exchange.destroy();
  }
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
function asTheSdkExpects({ url, headers }: Request): Request {
  const version = headers.get("mcp-protocol-version");
  return new Request(url, {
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
