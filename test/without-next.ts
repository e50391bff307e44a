import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { fromNodeHeaders } from "better-auth/node";
import { CLIENT_FILE } from "@/core/connect/snippets";
import type { ServerOptions } from "@/server/main";

/** Takes Next's place: it offers the command, and every other request goes, as a web request, to the handler of its `/mcp` route. */
export const withoutNext: ServerOptions["startPages"] = async (_, bridge) => ({
  async serve(request, response) {
    const { method, url, headers } = request;
    if (url === `/${CLIENT_FILE}`) return void response.end(readFileSync(`public/${CLIENT_FILE}`));
    const body = method === "POST" ? (Readable.toWeb(request) as ReadableStream) : undefined;
    const gone = new AbortController();
    response.once("close", () => gone.abort());
    const sent = { method, headers: fromNodeHeaders(headers), body, signal: gone.signal, duplex: "half" };
    const answer = await bridge.mcp(new Request(`http://next${url}`, sent));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  },
  close: async () => undefined,
});
