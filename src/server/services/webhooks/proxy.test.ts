import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, type AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import type { TLSSocket } from "node:tls";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { makeCertificate } from "#test/certificate";
import { at } from "#test/instances";
import { spawnServer } from "#test/process";
import { team } from "#test/server";

const certificate = makeCertificate();
afterAll(certificate.remove);

async function portOf(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** A server in a process of its own, behind a proxy that wants a password and reaches only the receiver. */
async function behindProxy(settings: Record<string, string>, password = "s%40cret") {
  const received: object[] = [];
  const port = await portOf(
    createHttpsServer(certificate, ({ headers, socket }, response) => {
      received.push({ host: headers.host, servername: (socket as TLSSocket).servername });
      response.writeHead(204, { connection: "close" }).end();
    }),
  );

  const tunnels: string[] = [];
  const proxyPort = await portOf(
    createServer().on("connect", ({ url, headers }, socket) => {
      tunnels.push(url);
      if (headers["proxy-authorization"] !== `Basic ${btoa("debrief:s@cret")}`)
        return socket.end("HTTP/1.1 407 No\r\n\r\n");
      if (url !== `127.0.0.1:${port}`) return socket.end("HTTP/1.1 502 No\r\n\r\n");
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(socket, connect(port, "127.0.0.1"), socket, () => undefined);
    }),
  );

  const { env, owner, stop } = await team({ env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });
  const add = (host: string) => owner.api.webhooks.create.mutate({ url: `https://${host}:${port}/hook` });
  const webhooks = { byName: await add("localhost"), byAddress: await add("127.0.0.1") };
  await stop();
  const server = await spawnServer({
    ...env,
    HTTPS_PROXY: `http://debrief:${password}@127.0.0.1:${proxyPort}`,
    NODE_EXTRA_CA_CERTS: certificate.file,
    ...settings,
  });
  onTestFinished(() => server.stop());
  const send = async (which: keyof typeof webhooks) =>
    (await at(server, owner).rest("POST", `/webhooks/${webhooks[which].id}/test`)).text;
  return { send, tunnels, received, port };
}

test("a webhook goes through the proxy to the checked address, and the certificate must still match", async () => {
  const { send, tunnels, received, port } = await behindProxy({});
  expect(await send("byName")).toContain("HTTP 204");
  expect(tunnels).toContain(`127.0.0.1:${port}`);
  expect(tunnels.join()).not.toContain("localhost");

  expect(await send("byAddress")).not.toContain("HTTP 204");
  expect(received).toEqual([{ host: `localhost:${port}`, servername: "localhost" }]);
});

test("a name with a private address is refused before the proxy hears of it", async () => {
  const { send, tunnels, received } = await behindProxy({ DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "false" });
  expect(await send("byName")).toContain("is a private address");
  expect([tunnels, received]).toEqual([[], []]);
});

test("a host in NO_PROXY is reached directly", async () => {
  const { send, tunnels } = await behindProxy({ NO_PROXY: "localhost" });
  expect(await send("byName")).toContain("HTTP 204");
  expect(tunnels).toEqual([]);
});

test("a proxy's refusal is named, and is not bypassed", async () => {
  const { send, received } = await behindProxy({}, "wrong");
  expect(await send("byName")).toContain("proxy (HTTPS_PROXY) answered HTTP 407");
  expect(received).toEqual([]);
});
