import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base } from "./fixtures";

/** `otherSite` is the address of a plain page on another port of the same host, which browsers give the same cookies. */
export const test = base.extend<{ otherSite: string }>({
  async otherSite({ browserName: _ }, provide) {
    const server = createServer((_, response) =>
      response.setHeader("content-type", "text/html").end("Another site"),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    await provide(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    server.close().closeAllConnections();
  },
});
