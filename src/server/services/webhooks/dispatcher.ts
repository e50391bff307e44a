import type { LookupAddress, LookupOptions } from "node:dns";
import { lookup } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import { EnvHttpProxyAgent, Pool, type Dispatcher } from "undici";
import { addressFault } from "@/core/webhooks/address";

/** Its message is written for the webhook's owner. */
class ConnectionFault extends Error {
  override name = "ConnectionFault";
}

async function checkedAddresses(
  hostname: string,
  allowPrivate: boolean,
  options?: LookupOptions,
): Promise<LookupAddress[]> {
  const addresses = await lookup(hostname, { ...options, all: true });
  const fault = addresses.map(({ address }) => addressFault(address, allowPrivate)).find(Boolean);
  if (fault) throw new ConnectionFault(fault);
  return addresses;
}

/** Asks a proxy for a tunnel to an address that we checked. Given the name, it could look up another. */
function proxyClient(proxy: URL, options: object, allowPrivate: boolean): Dispatcher {
  const pool = new Pool(proxy, options);
  const connect = pool.connect.bind(pool);

  async function tunnel(request: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
    const { hostname, port } = new URL(`https://${request.path}`);
    let status;
    for (const { address, family } of await checkedAddresses(
      hostname.replace(/^\[|\]$/g, ""),
      allowPrivate,
    )) {
      const path = `${family === 6 ? `[${address}]` : address}:${port || 443}`;
      const answer = await connect({ ...request, path, headers: { ...request.headers, host: path } }).catch(
        () => {
          throw new ConnectionFault("The server's proxy (HTTPS_PROXY) could not be reached.");
        },
      );
      if ((status = answer.statusCode) === 200) return answer;
      answer.socket.destroy();
    }
    throw new ConnectionFault(`The server's proxy (HTTPS_PROXY) answered HTTP ${status}.`);
  }
  return Object.assign(pool, { connect: tunnel });
}

function httpsProxy(): string {
  const proxy = process.env.https_proxy || process.env.HTTPS_PROXY || "";
  const url = !proxy || proxy.includes("://") ? proxy : `http://${proxy}`;
  // The tunnels of a SOCKS proxy would not pass through the address check.
  if (url && !/^https?:/i.test(url))
    throw new ConnectionFault("The server's proxy (HTTPS_PROXY) must be an http:// or https:// URL.");
  return url;
}

/** Connects only to addresses that it has checked, so that a name cannot change its answer after the check. */
export function createDispatcher(allowPrivate: boolean): Dispatcher {
  const checkedLookup: LookupFunction = (hostname, options, done) =>
    void checkedAddresses(hostname, allowPrivate, options).then(
      (addresses) => done(null, addresses),
      (error: Error) => done(error, []),
    );
  return new EnvHttpProxyAgent({
    httpsProxy: httpsProxy(),
    // Plain HTTP goes direct: proxies seldom open a tunnel for it, and one that forwards it looks the name up itself.
    httpProxy: "",
    connect: { lookup: checkedLookup, autoSelectFamily: true },
    clientFactory: (proxy, options) => proxyClient(proxy, options, allowPrivate),
  });
}
