import ipaddr from "ipaddr.js";

const PRIVATE_RANGES = new Set(["loopback", "private", "uniqueLocal", "carrierGradeNat"]);

/** Cloud metadata services that lie outside the link-local range. */
const METADATA = new Set(["100.100.100.200", "168.63.129.16", "fd00:ec2::254"]);

/** `private` is for the operator to allow; `forbidden` (link-local, metadata, multicast, reserved) never is. */
export function scopeOf(address: string): "public" | "private" | "forbidden" {
  if (!ipaddr.isValid(address)) return "forbidden";
  const parsed = withoutTunnel(ipaddr.process(address));
  if (METADATA.has(parsed.toString())) return "forbidden";
  if (PRIVATE_RANGES.has(parsed.range())) return "private";
  const isAssigned = parsed instanceof ipaddr.IPv4 || parsed.match(ipaddr.IPv6.parseCIDR("2000::/3"));
  return parsed.range() === "unicast" && isAssigned ? "public" : "forbidden";
}

/** Why a webhook may not connect to this address, or null if it may. */
export function addressFault(address: string, allowPrivate: boolean): string | null {
  const scope = scopeOf(address);
  if (scope === "forbidden") return `${address} is a reserved address, which webhooks never reach.`;
  if (scope === "public" || allowPrivate) return null;
  return `${address} is a private address. The operator can let webhooks reach those with DEBRIEF_WEBHOOK_ALLOW_PRIVATE=true.`;
}

/** What is wrong with a webhook's URL, as far as can be told without looking its name up. */
export function urlFault(text: string, allowPrivate: boolean): string | null {
  const url = URL.parse(text);
  if (!url || !["http:", "https:"].includes(url.protocol)) return "It must start with https:// or http://.";
  if (url.username || url.password)
    return "It may not hold a user name or password. Check the signature instead.";
  const host = url.hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(host) ? addressFault(host, allowPrivate) : null;
}

/** A NAT64 address stands for the IPv4 address in its last four bytes. */
function withoutTunnel(address: ipaddr.IPv4 | ipaddr.IPv6): ipaddr.IPv4 | ipaddr.IPv6 {
  const isNat64 = address instanceof ipaddr.IPv6 && address.match(ipaddr.IPv6.parseCIDR("64:ff9b::/96"));
  return isNat64 ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}
