import type { IncomingMessage, ServerResponse } from "node:http";
import contentDisposition from "content-disposition";
import createRouter, { type HTTPMethod } from "find-my-way";
import { isJsonObject } from "@/core/json/value";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { bodyReader, looseReader } from "@/server/api/loose-input";
import type { RestRoute } from "@/server/api/meta";
import { proceduresOf, type Procedure } from "@/server/api/procedures";
import { appRouter } from "@/server/api/root";
import type { Download } from "@/server/api/schemas";
import { refuseUnknown } from "@/server/api/unknown-names";
import { readJson } from "@/server/http/body";
import { contextOf, openRequestOf } from "@/server/http/context";
import { createRawJson } from "@/server/http/raw-json";
import { json, refuse, type Reply } from "@/server/http/reply";
import type { Runtime } from "@/server/services/runtime";

interface Route extends RestRoute {
  procedure: Procedure;
  readQuery: ReturnType<typeof looseReader>;
  readBody: ReturnType<typeof bodyReader>;
}

const METHODS: RestRoute["method"][] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

const routes = createRouter({ ignoreTrailingSlash: true, maxParamLength: 1024 });
for (const procedure of proceduresOf(appRouter)) {
  if (!procedure.rest) continue;
  const route: Route = {
    ...procedure.rest,
    procedure,
    readQuery: looseReader(procedure.input, refuseUnknown),
    readBody: bodyReader(procedure.input),
  };
  routes.on(route.method, `/api${route.path.replace(/\{(\w+)\}/g, ":$1")}`, () => undefined, route);
}

/** Every REST route: authenticate, read, call, send. */
export async function serveRest(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<Reply> {
  const { method = "GET", url = "", headers } = request;
  const found = routes.find(method === "HEAD" ? "GET" : (method as HTTPMethod), url);
  const route = found?.store as Route | undefined;
  if (!found || !route) return noSuchRoute(method, url);

  const { procedure } = route;
  const ctx = await contextOf(runtime, headers, { isOpen: procedure.open, request: openRequestOf(response) });

  const hasBody = route.method !== "GET" && route.method !== "DELETE";
  const sent = hasBody
    ? ((await readJson(ctx, request, headers)) ?? {})
    : route.readQuery(found.searchParams);
  if (!isJsonObject(sent)) throw badRequest("The request's body must be one JSON object, such as {…}.");

  const input = Object.assign(hasBody ? route.readBody(sent) : sent, found.params);

  const { rawJson, fill } = createRawJson();
  const result = await procedure.call(Object.assign(ctx, { rawJson }), input);
  if (route.download) return download(result as Download);
  const isRepeat = isJsonObject(result) && result.duplicate === true;
  return fill(json(isRepeat ? 200 : (route.status ?? 200), result));
}

function download({ filename, content_type, base64 }: Download): Reply {
  const headers = {
    "content-type": content_type,
    ...(filename && { "content-disposition": attachment(filename) }),
  };
  return { status: 200, headers, body: Buffer.from(base64, "base64") };
}

/** The plain name is kept to ASCII: Node garbles or refuses the Latin-1 that the library would leave in it. */
function attachment(filename: string): string {
  return contentDisposition(filename, { fallback: filename.replace(/[^ -~]/gu, "_") });
}

function noSuchRoute(method: string, url: string): Reply {
  const path = quote(url.split("?", 1)[0]);
  const allow = METHODS.filter((other) => routes.find(other, url)?.store).join(", ");
  if (!allow)
    return refuse(new Refusal("NOT_FOUND", `There is no route ${path}. /api/openapi.json lists them all.`));

  const reply = refuse(new Refusal("METHOD_NOT_SUPPORTED", `${path} does not take ${method}. Use ${allow}.`));
  return { ...reply, headers: { ...reply.headers, allow } };
}
