import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/**
 * A webhook receiver on loopback, which keeps every request. It answers 204 until `answer` is replaced.
 * With a certificate for `localhost`, it speaks HTTPS.
 */
export async function startReceiver(certificate?: { cert: string; key: string }) {
  const receiver = {
    url: "",
    requests: [] as { path?: string; headers: Record<string, string>; body: string }[],
    answer: (response: ServerResponse): unknown => response.writeHead(204).end(),
    events: () => receiver.requests.map(({ body }) => JSON.parse(body)),
    close: () => server.close().closeAllConnections(),
  };
  async function receive(request: IncomingMessage, response: ServerResponse) {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    receiver.requests.push({ path: request.url, headers: request.headers as Record<string, string>, body });
    receiver.answer(response);
  }
  const server = certificate ? createHttpsServer(certificate, receive) : createServer(receive);
  await once(server.listen(0, "127.0.0.1"), "listening");
  receiver.url = `${certificate ? "https://localhost" : "http://127.0.0.1"}:${(server.address() as AddressInfo).port}/hook`;
  return receiver;
}
