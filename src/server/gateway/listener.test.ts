import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "./listener";

const UPGRADE =
  "GET /socket.io/ HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n";

test("a server that is starting tells requests to retry, and keeps no upgrade waiting", async () => {
  const { port, close } = await listen({ port: 0, host: "127.0.0.1" });
  const response = await fetch(`http://127.0.0.1:${port}/api/health`);
  expect([response.status, response.headers.get("retry-after")]).toEqual([503, "1"]);

  const socket = connect(port, "127.0.0.1").resume();
  socket.write(UPGRADE);
  await once(socket, "close");
  await close();
});

test("an upgraded connection that never ends does not hold up a stop", async () => {
  const { server, port, open, close } = await listen({ port: 0, host: "127.0.0.1" });
  open(() => undefined);
  const socket = connect(port, "127.0.0.1").resume();
  socket.write(UPGRADE);
  await once(server, "upgrade");

  await Promise.all([close(), once(socket, "close")]);
  expect(socket.destroyed).toBe(true);
});

test("a connection that has sent nothing does not hold up a stop", async () => {
  const { server, port, close } = await listen({ port: 0, host: "127.0.0.1" });
  const socket = connect(port, "127.0.0.1").resume();
  await once(server, "connection");

  // So that the stop cannot end by running out of patience.
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  await Promise.all([close(), once(socket, "close")]);
  expect(socket.destroyed).toBe(true);
});

test("past the limit of connections, silent ones make way, and a request that is being answered is kept", async () => {
  const { server, port, open, close } = await listen({ port: 0, host: "127.0.0.1" }, 3);
  open((request, response) => request.url === "/slow" || response.end());
  const slow = fetch(`http://127.0.0.1:${port}/slow`);
  const [, slowResponse] = await once(server, "request");

  const [silent, trickling] = [connect(port, "127.0.0.1").resume(), connect(port, "127.0.0.1").resume()];
  trickling.write("POST /slow HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n");
  await once(server, "request");
  const newer = connect(port, "127.0.0.1");
  await once(silent, "close");
  const [answer] = await Promise.all([fetch(`http://127.0.0.1:${port}/`), once(trickling, "close")]);

  slowResponse.end();
  expect([answer.status, (await slow).status, newer.destroyed]).toEqual([200, 200, false]);
  newer.destroy();
  await close();
});
