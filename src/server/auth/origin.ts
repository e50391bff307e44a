import type { IncomingHttpHeaders } from "node:http";
import { Refusal } from "@/core/refusal";

/** Whether the origin is this server, by its public address or by whichever other name the browser used to reach it. */
function isOwnOrigin(origin: string, host: string | undefined, publicUrl: string): boolean {
  if (origin === publicUrl) return true;
  // The public host under another scheme is another origin.
  return URL.canParse(origin) && new URL(origin).host === host && host !== new URL(publicUrl).host;
}

/** Whether a page on another origin made the browser send this request. Following a link does not count. */
function isCrossOrigin(headers: IncomingHttpHeaders, publicUrl: string): boolean {
  if (headers.origin) return !isOwnOrigin(headers.origin, headers.host, publicUrl);
  const site = headers["sec-fetch-site"];
  return (site === "cross-site" || site === "same-site") && headers["sec-fetch-dest"] !== "document";
}

export function assertOwnOrigin(headers: IncomingHttpHeaders, publicUrl: string): void {
  if (!isCrossOrigin(headers, publicUrl)) return;
  throw new Refusal(
    "FORBIDDEN",
    "A page on another origin may not use your sign-in. Behind a proxy, set DEBRIEF_PUBLIC_URL to the address in the browser.",
  );
}
