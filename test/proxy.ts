import { once } from "node:events";
import { createServer, request as forward, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Happens after the server has answered, in place of passing that answer on. */
type Fault = (response: ServerResponse) => void;

export const faults = {
  drop: (response) => response.destroy(),
  cut: (response) => response.writeHead(200, { "content-length": 500 }).write("{", () => response.destroy()),
  hang: () => undefined,
  badGateway: (response) =>
    response.writeHead(502, { "content-type": "text/html" }).end("<h1>Bad gateway</h1>"),
} satisfies Record<string, Fault>;

/** A proxy that carries no WebSocket, and spoils its first answers with these faults. */
export async function faultyProxy(target: string, ...upcoming: Fault[]) {
  const server = createServer(async (request, response) => {
    const { method, headers, url } = request;
    const [answer] = (await once(request.pipe(forward(target + url, { method, headers })), "response")) as [
      IncomingMessage,
    ];
    const body = await buffer(answer);
    const fault = upcoming.shift();
    if (fault) fault(response);
    else response.writeHead(answer.statusCode ?? 500, answer.headers).end(body);
  });
  server.on("upgrade", (_, socket) => socket.destroy());

  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
