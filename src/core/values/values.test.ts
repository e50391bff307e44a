import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readDate, readMoment } from "./date";
import { formatNumber } from "./format";
import { labelOf } from "./label";
import { readNumber } from "./number";
import { clip, piecesOf } from "./text";

describe("dates", () => {
  test.each([
    "2026-12-27",
    "2026/12/27",
    "2026.12.27",
    "27 Dec 2026",
    "27-Dec-2026",
    "December 27, 2026",
    "Sunday, December 27th, 2026",
    "27th of December 2026",
    "27/12/2026",
    "12/27/2026",
    "27.12.2026",
    "20261227",
    20261227,
    "2026年12月27日",
    " 2026-12-27\n",
  ])("%j stays the date that it names", (sent) => {
    expect(readDate(sent)).toEqual({ kind: "date", iso: "2026-12-27", ms: Date.UTC(2026, 11, 27) });
  });

  test.each([
    "2026-12-27T16:00:00Z",
    "2026-12-27 16:00",
    "2026-12-27T16:00:00.000123",
    "2026-12-27 18:00:00+02:00",
    "2026-12-27 16:00:00+00",
    "2026-12-27T21:30:00+0530",
    "2026-12-27T16:00:00+00:00Z",
    "2026-12-27T17:00:00+01:00[Europe/Paris]",
    "20261227T160000Z",
    "2026-12-27 16:00:00,000",
    "2026-12-27 16:00:00 +0000 UTC",
    "Sun, 27 Dec 2026 16:00:00 GMT",
    "Sun Dec 27 08:00:00 PST 2026",
    "Sun Dec 27 16:00:00 2026 +0000",
    "Sun 27 Dec 2026 04:00:00 PM UTC",
    "Sun Dec 27 2026 17:00:00 GMT+0100 (Central European Standard Time)",
    "27/Dec/2026:16:00:00 +0000",
    "Dec 27, 2026 at 4pm",
    "12/27/2026, 4:00:00 PM",
    1798387200,
    "1798387200",
    1798387200000,
    1798387200000000,
  ])("%j is a time in UTC", (sent) => {
    expect(readDate(sent)).toMatchObject({ kind: "time", iso: "2026-12-27T16:00:00.000Z" });
  });

  test("a date that reads two ways is not guessed", () => {
    expect(readDate("03/04/2026").kind).toBe("ambiguous");
    expect(readMoment("04/04/2026")?.iso).toBe("2026-04-04");
    expect(readMoment("03.04.2026")?.iso).toBe("2026-04-03");
  });

  test.each([
    "2026-02-30",
    "2026-13-01",
    "2026-12-27T25:00",
    "2026-12-27 10:61",
    "2026-12-27 and more",
    "Room 12, 2026",
    "2026",
    2026,
    -1,
    "yesterday",
    null,
    true,
  ])("%j is no date", (sent) => expect(readDate(sent).kind).toBe("invalid"));

  test("any time reads back from its ISO form", () => {
    const dates = fc.date({ min: new Date("1000-01-01"), max: new Date("9999-01-01"), noInvalidDate: true });
    fc.assert(
      fc.property(dates, (date) => readMoment(date.toISOString())?.ms === date.getTime()),
      { seed: 1 },
    );
  });
});

describe("numbers", () => {
  test.each([
    ["$1,204.50", 1204.5, "$"],
    ["-$5", -5, "$"],
    ["$-5", -5, "$"],
    ["($1,200)", -1200, "$"],
    ["−5", -5, null],
    ["+12%", 12, "%"],
    ["1.204,50 €", 1204.5, "€"],
    ["12,5 %", 12.5, "%"],
    ["1 204 500", 1204500, null],
    ["₹1,20,000", 120000, "₹"],
    ["CHF 1'200", 1200, "CHF"],
    ["412.8 USD", 412.8, "USD"],
    ["$1.2M", 1200000, "$"],
    ["4.1k", 4100, null],
    ["2 million users", 2e6, "users"],
    ["1.2m users", 1.2e6, "users"],
    ["1.2m EUR", 1.2e6, "EUR"],
    ["$5m remaining", 5e6, "$ remaining"],
    ["5m", 5, "m"],
    ["340ms", 340, "ms"],
    ["512 B", 512, "B"],
    ["1.5 GiB", 1.5, "GiB"],
    ["$25/seat", 25, "$/seat"],
    ["120 req/s", 120, "req/s"],
    ["4e-05", 0.00004, null],
    [" 42\n", 42, null],
    [".5", 0.5, null],
    ["3.2x", 3.2, "x"],
    ["1.250 s", 1.25, "s"],
  ])("%j reads as %d %s", (sent, value, unit) => expect(readNumber(sent)).toEqual({ value, unit }));

  test.each([
    "02134",
    "1.2.3",
    "10.100.200.250",
    "2026-12-27",
    "3rd",
    "3 pm",
    "45m remaining",
    "15m late",
    "20 m tall",
    "12 Dec",
    "+15550100132",
    "+1 555 010 013",
    "555-0100",
    "1,2",
    "3/5",
    "12e45",
    "7f",
    "1879234567890123457",
    "12 Main Street",
    "",
    "$",
  ])("%j is no number", (sent) => expect(readNumber(sent)).toBeNull());

  test.each([
    [1204.5, "$", "$1,204.50"],
    [-1200, "€", "-€1,200"],
    [25, "$/seat", "$25/seat"],
    [99.94, "%", "99.94%"],
    [99.9999, "%", "99.9999%"],
    [340, "ms", "340 ms"],
    [0.00004, null, "0.00004"],
    [0.0042, "$", "$0.0042"],
    [0.1 + 0.2, null, "0.3"],
    [1.5e-12, null, "1.5e-12"],
    [-0, null, "0"],
  ])("%d %s is written %s", (value, unit, text) => expect(formatNumber(value, unit)).toBe(text));
});

test.each([
  ["error_rate", "Error rate"],
  ["errorRate", "Error rate"],
  ["ERROR_RATE", "Error rate"],
  ["error-rate", "Error rate"],
  ["p95_latency_ms", "P95 latency ms"],
  ["cost_usd", "Cost USD"],
  ["tldr", "TL;DR"],
  ["größe", "Größe"],
  ["Price (USD)", "Price (USD)"],
  ["api.example.com", "api.example.com"],
  ["eu-west-1", "eu-west-1"],
  ["_", "_"],
])("the key %s reads %s", (key, label) => expect(labelOf(key)).toBe(label));

test("cutting text loses nothing and splits no emoji", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", " ", "\n", "😀"), maxLength: 80, size: "max" });
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 20 }), (text, length) => {
      const pieces = piecesOf(text, length);
      expect(pieces.join("")).toBe(text);
      expect(
        [...pieces, clip(text, length)].every((piece) => piece.length <= length && piece.isWellFormed()),
      ).toBe(true);
    }),
    { seed: 1 },
  );
});
