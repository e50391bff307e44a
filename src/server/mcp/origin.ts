import { Refusal } from "@/core/refusal";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * MCP requires this check against DNS rebinding, in which the Host header cannot be trusted either.
 * Desktop clients send origins such as `vscode-file://vscode-app`, which no web page can.
 */
export function assertNotForeignPage(origin: string | undefined, publicUrl: string): void {
  if (!origin || !/^https?:/i.test(origin) || origin === publicUrl) return;
  if (URL.canParse(origin) && LOOPBACK.includes(new URL(origin).hostname)) return;
  throw new Refusal(
    "FORBIDDEN",
    "A web page on another origin may not call /mcp. Send no Origin header, or set DEBRIEF_PUBLIC_URL to that origin.",
  );
}
