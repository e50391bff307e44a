import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";

/** For a server whose address must be known before it starts. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
