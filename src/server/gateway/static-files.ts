import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { DAY, SECOND } from "@/core/time";
import { packageRoot } from "@/server/platform/package";

const PREFIX = "/_next/static";

/**
 * Serves the pages' scripts, styles and fonts as the build compressed them. Next would route and compress each one
 * again for every request, which costs more than drawing the page. Returns whether the request was for one.
 */
export function staticFiles(): (request: IncomingMessage, response: ServerResponse) => boolean {
  const serve = sirv(join(packageRoot, ".next/static"), {
    gzip: true,
    etag: true,
    // A file's name changes with its content.
    immutable: true,
    maxAge: (365 * DAY) / SECOND,
  });
  return (request, response) => {
    if (!request.url?.startsWith(`${PREFIX}/`)) return false;
    request.url = request.url.slice(PREFIX.length);
    serve(request, response);
    return true;
  };
}
