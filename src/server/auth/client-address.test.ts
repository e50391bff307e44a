import fc from "fast-check";
import { expect, test } from "vitest";
import { clientAddress } from "./client-address";

const PROXIES = ["127.0.0.1/32", "10.0.0.0/8"];

const clientOf = (remoteAddress: string, forwardedFor: string) =>
  clientAddress({ socket: { remoteAddress }, headers: { "x-forwarded-for": forwardedFor } }, PROXIES);

test.for([
  ["203.0.113.9", "198.51.100.1", "203.0.113.9"],
  ["::ffff:127.0.0.1", "198.51.100.1, 10.1.2.3", "198.51.100.1"],
  ["127.0.0.1", "198.51.100.1:50123", "198.51.100.1"],
  ["127.0.0.1", "[2001:db8::1]:443", "2001:db8::/64"],
  ["2001:db8::aaaa:1", "", "2001:db8::/64"],
  ["127.0.0.1", "198.51.100.1, nonsense", "127.0.0.1"],
  ["127.0.0.1", "", "127.0.0.1"],
])("from %s, forwarded for %j, the client is %s", ([peer = "", forwardedFor = "", client]) => {
  expect(clientOf(peer, forwardedFor)).toBe(client);
});

test("nothing that a client writes in the header changes its address", () => {
  const forged = fc.array(fc.oneof(fc.ipV4(), fc.ipV6(), fc.string())).map(String);
  fc.assert(
    fc.property(forged, (header) => {
      expect(clientOf("203.0.113.9", header)).toBe("203.0.113.9");
      expect(clientOf("127.0.0.1", `${header}, 203.0.113.9`)).toBe("203.0.113.9");
    }),
    { seed: 7 },
  );
});
