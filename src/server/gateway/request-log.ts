import type { ServerResponse } from "node:http";
import { SECOND } from "@/core/time";
import type { Platform } from "@/server/platform/platform";

function transportOf(path: string): string {
  if (path.startsWith("/api/trpc/")) return "trpc";
  if (path.startsWith("/api/auth/")) return "auth";
  if (path.startsWith("/api/")) return "rest";
  return path === "/mcp" || path === "/mcp/" ? "mcp" : "page";
}

/** Times a request, and logs it if it fails. Only the path is logged: a query can hold a search or a one-time link. */
export function observe({ log, metrics }: Platform, response: ServerResponse, path: string): void {
  const start = performance.now();
  response.on("finish", () => {
    const elapsed = performance.now() - start;
    const { statusCode: status, req } = response;
    metrics.requests.observe({ door: transportOf(path), status }, elapsed / SECOND);

    const level = status >= 400 ? "info" : "debug";
    if (log.isLevelEnabled(level))
      log[level](
        { method: req.method, path: path.slice(0, 200), status, ms: Math.round(elapsed) },
        "request",
      );
  });
}
