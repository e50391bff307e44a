import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HOUR, SECOND } from "@/core/time";
import { addressFault, scopeOf, urlFault } from "./address";
import { retryDelay } from "./retry";
import { asSlackText, slackMessage } from "./slack";

describe("the address rule", () => {
  test.each([
    ["public", ["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"]],
    [
      "private",
      [
        "127.0.0.1",
        "127.9.9.9",
        "10.0.0.1",
        "172.16.0.1",
        "192.168.1.1",
        "100.64.0.1",
        "::1",
        "fd12::1",
        "::ffff:10.0.0.1",
        "64:ff9b::7f00:1",
      ],
    ],
    [
      "forbidden",
      [
        "169.254.169.254",
        "::ffff:a9fe:a9fe",
        "64:ff9b::a9fe:a9fe",
        "fd00:ec2::254",
        "100.100.100.200",
        "168.63.129.16",
        "0.0.0.0",
        "::",
        "fe80::1",
        "fec0::1",
        "224.0.0.1",
        "255.255.255.255",
        "198.18.0.1",
        "2002:7f00:1::",
        "::7f00:1",
        "nonsense",
      ],
    ],
  ])("knows %s addresses", (reach, addresses) => {
    expect(addresses.filter((address) => scopeOf(address) !== reach)).toEqual([]);
  });

  test("lets the operator allow private addresses, but never reserved ones", () => {
    expect(addressFault("10.0.0.1", false)).toContain("DEBRIEF_WEBHOOK_ALLOW_PRIVATE");
    expect(addressFault("10.0.0.1", true)).toBeNull();
    expect(addressFault("169.254.169.254", true)).toContain("reserved");
  });

  test.each([
    "http://2130706433/",
    "http://0x7f.1/",
    "http://[::ffff:127.0.0.1]/",
    "file:///etc/hosts",
    "https://a:b@example.com",
    "example.com",
  ])("sees through %s", (url) => expect(urlFault(url, false)).not.toBeNull());

  test("leaves a name to be judged when it is looked up", () => {
    expect(urlFault("https://example.com/hook", false)).toBeNull();
  });
});

describe("Slack", () => {
  test("an agent's text can neither mention anyone, forge a link nor start a line", () => {
    const pieces = fc.constantFrom(
      "<!channel>",
      "@here",
      "<https://example.com|x>",
      "[x](y)",
      "\n",
      "<@U1>",
      "&",
      " ",
      "_",
    );
    fc.assert(
      fc.property(fc.array(pieces), (parts) => {
        expect(asSlackText(` ${parts.join(" ")}`)).not.toMatch(/[<>\n]|@here|\]\(/);
      }),
      { seed: 1 },
    );
    expect(asSlackText("owner@example.com & co")).toBe("owner@example.com &amp; co");
  });

  test("a long burst is cut short, and keeps what needs a person", () => {
    const filed = {
      type: "report.filed",
      data: { id: "r", agent_name: "scout", title: "Leads", preview: {} },
    };
    const opened = { type: "attention.opened", data: { kind: "late", message: "No leads." } };
    const lines = slackMessage([...Array(40).fill(filed), opened], "https://debrief.example.com").text.split(
      "\n",
    );
    expect(lines).toHaveLength(16);
    expect(lines[0]).toBe(":warning: No leads. <https://debrief.example.com/attention|Open>");
    expect(lines[15]).toContain("26 more");
  });
});

test("retries back off to an hour, and honour Retry-After in both its forms", () => {
  const now = Date.parse("2027-01-04T00:00:00Z");
  expect([1, 2, 3, 30].map((failures) => retryDelay(failures, null, now))).toEqual([
    5000,
    10_000,
    20_000,
    HOUR,
  ]);
  expect(retryDelay(1, "120", now)).toBe(120 * SECOND);
  expect(retryDelay(1, "Mon, 04 Jan 2027 02:00:00 GMT", now)).toBe(2 * HOUR);
  expect(retryDelay(3, "0", now)).toBe(20 * SECOND);
  expect(retryDelay(1, "soon", now)).toBe(5 * SECOND);
});
