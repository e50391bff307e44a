import type { Caller } from "@/server/api/root";

/**
 * Next bundles its own copy of whatever it imports, so its routes import only this type, and reach the
 * one runtime through `globalThis.debrief`.
 */
export interface NextBridge {
  mcp(request: Request): Promise<Response>;
  /** The API, as whoever sent these headers. Its errors have a `code`, as over tRPC. */
  api(headers: Headers): Caller;
}

declare global {
  var debrief: NextBridge;
}
