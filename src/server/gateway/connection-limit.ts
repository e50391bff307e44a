import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";

/**
 * Past the limit, closes the connection that has gone longest without sending a whole request. Refusing the newest
 * instead would let anyone lock the rest out by opening connections and saying nothing.
 */
export function limitConnections(server: Server, limit: number): void {
  const open = new Set<Duplex>();
  /** Each connection that is not a WebSocket, oldest activity first, with the request that it is being answered for. */
  const requests = new Map<Duplex, IncomingMessage | undefined>();

  function forget(socket: Duplex): void {
    open.delete(socket);
    requests.delete(socket);
  }

  function closeIdlest(): void {
    for (const [socket, request] of requests) {
      if (!request?.complete) return forget(socket.destroy());
    }
  }

  server.on("connection", (socket) => {
    open.add(socket.once("close", () => forget(socket)));
    requests.set(socket, undefined);
    if (open.size > limit) closeIdlest();
  });
  server.on("upgrade", (_, socket) => requests.delete(socket));
  server.on("request", (request, response) => {
    const { socket } = request;
    if (requests.delete(socket)) requests.set(socket, request);
    response.once("close", () => requests.get(socket) === request && requests.set(socket, undefined));
  });
}
