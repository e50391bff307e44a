import type { IncomingMessage, ServerResponse } from "node:http";
import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { TRPC_ERROR_CODES_BY_KEY } from "@trpc/server/rpc";
import { HTTP_STATUS, Refusal } from "@/core/refusal";
import { proceduresOf } from "@/server/api/procedures";
import { toRefusal } from "@/server/api/refusals";
import { appRouter } from "@/server/api/root";
import { parseEnvelope, readText } from "@/server/http/body";
import { contextOf, openRequestOf } from "@/server/http/context";
import { createRawJson } from "@/server/http/raw-json";
import { headersOfRefusal, json, replyOf, type Reply } from "@/server/http/reply";
import type { Runtime } from "@/server/services/runtime";

const ENDPOINT = "/api/trpc";
const MAX_CALLS = 100;

const openProcedures = new Set(proceduresOf(appRouter).flatMap(({ name, open }) => (open ? name : [])));

export async function serveTrpc(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
): Promise<Reply> {
  const { method, headers, url } = request;
  try {
    const names = path.slice(ENDPOINT.length + 1).split(",");
    const ctx = await contextOf(runtime, headers, {
      isOpen: names.every((name) => openProcedures.has(name)),
      request: openRequestOf(response),
    });

    // The body goes through our own reader, for its limits and so that no payload is parsed on this thread.
    const sent = method === "POST" ? await readText(ctx, request, headers) : "";
    const body = (await parseEnvelope(ctx, sent))?.text;
    const { rawJson, writeAhead, fill } = createRawJson();
    const answer = await fetchRequestHandler({
      endpoint: ENDPOINT,
      req: new Request(`http://debrief${url}`, { method, headers: trpcHeaders(request), body }),
      router: appRouter,
      createContext: () => Object.assign(ctx, { rawJson, writeAhead }),
      allowMethodOverride: true,
      maxBatchSize: MAX_CALLS,
      responseMeta({ errors }) {
        const refusal = errors[0]?.cause;
        return refusal instanceof Refusal ? { headers: new Headers(headersOfRefusal(refusal)) } : {};
      },
    });
    return fill(await replyOf(answer));
  } catch (error) {
    return refuseCall(toRefusal(error, runtime.log));
  }
}

function trpcHeaders({ headers }: IncomingMessage): Record<string, string> {
  const accept = headers["trpc-accept"];
  return { "content-type": "application/json", ...(typeof accept === "string" && { "trpc-accept": accept }) };
}

/** A refusal that comes before tRPC has the request, in the shape that its clients read. */
function refuseCall(refusal: Refusal): Reply {
  const { code, message, retryAfterSeconds: retry_after } = refusal;
  const httpStatus = HTTP_STATUS[code];
  const error = { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus, retry_after } };
  return json(httpStatus, { error }, headersOfRefusal(refusal));
}
