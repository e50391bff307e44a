import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

function isWithin(address: Address, ranges: string[]): boolean {
  return ranges.some((range) => {
    const [start, bits] = ipaddr.parseCIDR(range);
    return start.kind() === address.kind() && address.match(start, bits);
  });
}

/** Some proxies write the client's port too. */
function read(hop: string): Address | undefined {
  const text = hop.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return ipaddr.isValid(text) ? ipaddr.process(text) : undefined;
}

/**
 * Whom to count a request against: the nearest hop that is not one of our own proxies. Anything further back in
 * X-Forwarded-For was written by the client. An IPv6 client counts as its /64, since it may pick any address there.
 */
export function clientAddress(request: IncomingMessage, trustedProxies: string[]): string {
  const hops = proxyAddr.all(request, (hop = "") => {
    const address = read(hop);
    return address !== undefined && isWithin(address, trustedProxies);
  });
  const client = hops.map((hop = "") => read(hop)).findLast(Boolean);
  if (!client) return "unknown";
  return client.kind() === "ipv4"
    ? String(client)
    : `${ipaddr.IPv6.networkAddressFromCIDR(`${client}/64`)}/64`;
}
