import { describe, expect, test } from "vitest";
import { HOUR, SECOND } from "@/core/time";
import { addressFault, scopeOf, urlFault } from "./address";
import { destinationOf, likelyFormat } from "./format";
import { retryDelay } from "./retry";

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

const LOGIC_APP = "https://prod-05.westeurope.logic.azure.com/workflows/1/triggers/manual/paths/invoke?sig=x";
const FLOW = "https://default1.73.environment.api.powerplatform.com/powerautomate/automations/direct/x";

test("a form takes a workflow's URL for Teams, and guesses nothing of an unknown one", () => {
  expect([` ${FLOW}`, "https://example.com/hook", "htt"].map(likelyFormat)).toEqual(["teams", null, null]);
});

test.each([
  ["https://hooks.slack.com/services/T0/B0/x", undefined, "slack"],
  ["https://discord.com/api/webhooks/1/x", undefined, "discord"],
  ["https://ptb.discordapp.com/api/v10/webhooks/1/x?thread_id=2", "slack", "discord"],
  ["https://discord.com/api/webhooks/1/x", "json", "discord"],
  ["https://acme.webhook.office.com/webhookb2/1@2/IncomingWebhook/3/4", undefined, "teams"],
  [LOGIC_APP, undefined, "json"],
  [LOGIC_APP, "slack", "slack"],
  [FLOW, undefined, "json"],
  [FLOW, "teams", "teams"],
  ["https://chat.example.com/hooks/x", "slack", "slack"],
  ["https://discord.com.example.com/api/webhooks/1/x", undefined, "json"],
])("%s, asked for as %s, gets %s", (url, asked, format) => {
  expect(destinationOf(url, asked)).toEqual({ url, format });
});

test("a Discord URL that was made to take Slack's format gets Discord's own", () => {
  expect(destinationOf("https://discord.com/api/webhooks/1/x/slack?thread_id=2", "slack")).toEqual({
    url: "https://discord.com/api/webhooks/1/x?thread_id=2",
    format: "discord",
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
