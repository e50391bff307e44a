import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { Refusal } from "@/core/refusal";
import { SECOND } from "@/core/time";
import { refuse, send } from "@/server/http/reply";
import { limitConnections } from "./connection-limit";

/** Longer than a proxy keeps an idle connection, so that it never sends on one that we have just closed. */
const KEEP_ALIVE = 75 * SECOND;
const TIME_TO_FINISH = 20 * SECOND;
const MOST_CONNECTIONS = 10_000;

const STARTING = new Refusal("SERVICE_UNAVAILABLE", "Debrief is starting. Try again in a moment.", 1);

export interface Listener {
  server: Server;
  port: number;
  /** Until this is called, requests are told to retry and upgrades are dropped. */
  open(serve: RequestListener): void;
  /** Stops listening, and waits for the requests in progress. */
  close(): Promise<void>;
}

export async function listen(
  { port, host }: { port: number; host: string },
  mostConnections = MOST_CONNECTIONS,
): Promise<Listener> {
  let serve: RequestListener = (_, response) =>
    // The header tells a client that even a change is safe to send again.
    send(response.setHeader("debrief-starting", "true"), refuse(STARTING));
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE }, (request, response) =>
    serve(request, response),
  );
  limitConnections(server, mostConnections);

  // Node waits for upgraded connections when it closes, but never closes one itself.
  const upgraded = new Set<Duplex>();
  let takesUpgrades = false;
  server.on("upgrade", (_, socket) => {
    if (takesUpgrades) upgraded.add(socket.once("close", () => upgraded.delete(socket)));
    else socket.destroy();
  });

  // Nor does it count as idle a connection that has sent nothing, such as a spare one in a client's pool.
  const connections = new Set<Socket>();
  server.on("connection", (socket) =>
    connections.add(socket.once("close", () => connections.delete(socket))),
  );
  function closeIdleConnections(): void {
    server.closeIdleConnections();
    for (const socket of connections) if (socket.bytesRead === 0) socket.destroy();
  }

  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "another program is using that port" : code;
    throw new Refusal(
      "CONFLICT",
      `Cannot listen on ${host}:${port}: ${cause}. Set PORT or DEBRIEF_HOST to another.`,
    );
  }

  return {
    server,
    port: (server.address() as AddressInfo).port,
    open(handler) {
      serve = handler;
      takesUpgrades = true;
    },
    async close() {
      if (!server.listening) return;
      takesUpgrades = false;
      for (const socket of upgraded) socket.destroy();

      const closeIdle = setInterval(closeIdleConnections, 20);
      const giveUp = setTimeout(() => server.closeAllConnections(), TIME_TO_FINISH);
      await once(server.close(), "close");
      clearInterval(closeIdle);
      clearTimeout(giveUp);
    },
  };
}
