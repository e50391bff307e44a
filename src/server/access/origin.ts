import type { IncomingHttpHeaders } from "node:http";

/** Whether the origin is this server, by its public address or by whichever name the browser used to reach it. */
export function isOwnOrigin(origin: string, host: string | null | undefined, publicUrl: string): boolean {
  return origin === publicUrl || (URL.canParse(origin) && new URL(origin).host === host);
}

/** Whether a page on another origin made the browser send this request. Following a link does not count. */
export function isCrossOrigin(headers: IncomingHttpHeaders, publicUrl: string): boolean {
  if (headers.origin) return !isOwnOrigin(headers.origin, headers.host, publicUrl);
  const site = headers["sec-fetch-site"];
  return (site === "cross-site" || site === "same-site") && headers["sec-fetch-dest"] !== "document";
}
