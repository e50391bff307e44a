import { EventEmitter } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { VISITOR_PAGES } from "@/core/public-links";
import { packageRoot } from "@/server/platform/package";
import { randomToken } from "@/server/platform/random";
import type { NextBridge } from "./next-bridge";
import { staticFiles } from "./static-files";

/** Whatever serves the pages and `/mcp`. */
export interface Pages {
  serve(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

const isVisitorPage = ({ url = "" }: IncomingMessage): boolean =>
  Object.values(VISITOR_PAGES).includes(url.replace(/\/?(\?.*)?$/, ""));

function contentSecurityPolicy(host: string | undefined, isDev: boolean): string {
  // Safari does not count a WebSocket to the same host as 'self'.
  const sockets = host && /^[\w.:-]+$/.test(host) ? ` ws://${host} wss://${host}` : "";
  return [
    "default-src 'self'",
    `script-src 'nonce-${randomToken()}' 'strict-dynamic'${isDev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    `connect-src 'self'${sockets}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export async function startNext(server: Server, bridge: NextBridge, isDev = false): Promise<Pages> {
  globalThis.debrief = bridge;
  // React and Next choose their build by this when they are first loaded.
  Object.assign(process.env, {
    NODE_ENV: isDev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
  });
  // Next writes any uncaught error to stderr. If stderr is closed, that write throws too, in an endless loop.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
  const { default: next } = await import("next");

  // Next would take every upgrade and close socket.io's, so it listens on an emitter that gets only its own.
  const upgrades = new EventEmitter();
  server.on("upgrade", (request, socket, head) => {
    if (isDev && request.url?.startsWith("/_next/")) upgrades.emit("upgrade", request, socket, head);
    else if (!request.url?.startsWith("/socket.io/")) socket.destroy();
  });

  const app = next({ dev: isDev, dir: packageRoot, httpServer: upgrades as Server });
  await app.prepare();
  const handle = app.getRequestHandler();
  const serveFile = isDev ? undefined : staticFiles();

  return {
    async serve(request, response) {
      // Next finds the nonce for its scripts in the request's header.
      const policy = contentSecurityPolicy(request.headers.host, isDev);
      request.headers["content-security-policy"] = policy;
      // A layout is not told its page's address, and needs it to come back after signing in.
      request.headers["x-debrief-path"] = request.url;
      response.setHeader("content-security-policy", policy);
      response.setHeader("referrer-policy", isVisitorPage(request) ? "no-referrer" : "same-origin");
      response.setHeader("x-robots-tag", "noindex, nofollow");
      response.setHeader("x-content-type-options", "nosniff");
      if (!serveFile?.(request, response)) await handle(request, response);
    },
    close: () => app.close(),
  };
}
