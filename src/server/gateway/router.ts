import type { IncomingMessage, ServerResponse } from "node:http";
import { toRefusal } from "@/server/api/refusals";
import { isOAuthPath, serveOAuth } from "@/server/auth/routes/oauth";
import { serveSignIn } from "@/server/auth/routes/sign-in";
import { refuse, send, type Reply } from "@/server/http/reply";
import { serveRest } from "@/server/rest/serve";
import type { Runtime } from "@/server/services/runtime";
import { serveTrpc } from "@/server/trpc/serve";
import type { Pages } from "./next";
import { observe } from "./request-log";

/** Undefined for a path that is Next's: the pages and `/mcp`. */
function answer(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
): Promise<Reply> | undefined {
  if (path.startsWith("/api/trpc/")) return serveTrpc(runtime, request, response, path);
  if (isOAuthPath(path)) return serveOAuth(runtime, request, path);
  if (path.startsWith("/api/auth/")) return serveSignIn(runtime, request, path);
  if (path.startsWith("/api/") && path !== "/api/docs") return serveRest(runtime, request, response);
  return undefined;
}

export async function serveRequest(
  runtime: Runtime,
  pages: Pages,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [path = "/"] = (request.url ?? "/").split("?", 1);
  observe(runtime, response, path);

  try {
    const reply = await answer(runtime, request, response, path);
    if (reply) send(response, reply);
    else await pages.serve(request, response);
  } catch (error) {
    const refusal = toRefusal(error, runtime.log);
    if (response.headersSent) response.destroy();
    else send(response, refuse(refusal));
  }
}
