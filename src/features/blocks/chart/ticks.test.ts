import fc from "fast-check";
import { expect, test } from "vitest";
import { roundTicks, tickFormatter } from "./ticks";

test.each([
  [48_000, "$", "$48K"],
  [1_500_000, "$", "$1.5M"],
  [-2500, null, "-2.5K"],
  [99.5, "%", "99.5%"],
  [340, "ms", "340"],
  [0.00004, null, "0.00004"],
  [0.5, "$", "$0.50"],
])("%d %s is marked %j on an axis", (value, unit, text) => {
  expect(tickFormatter([value], unit)(value)).toBe(text);
});

test.each<[number[], boolean, string | null, string]>([
  [[1, 3], true, null, "0 1 2 3"],
  [[4, 9], true, null, "0 2 4 6 8 10"],
  [[1810, 1895], false, "$", "$1,800 $1,820 $1,840 $1,860 $1,880 $1,900"],
  [[31_000, 82_000], true, "$", "$0 $20K $40K $60K $80K $100K"],
  [[99.1, 99.4], false, "%", "99.1% 99.2% 99.3% 99.4%"],
  [[7, 7], false, null, "6 7 8"],
  [[0, 0], true, null, "0 1"],
])("the axis of %j is round", (values, fromZero, unit, words) => {
  const ticks = roundTicks(values, fromZero);
  expect(ticks.map(tickFormatter(ticks, unit)).join(" ")).toBe(words);
});

test("a few distinct ticks span any values", () => {
  const value = fc.oneof(
    fc.integer(),
    fc.integer().map((count) => count / 1e4),
  );
  fc.assert(
    fc.property(fc.array(value, { minLength: 1 }), fc.boolean(), (values, fromZero) => {
      const ticks = roundTicks(values, fromZero);
      expect(ticks[0]).toBeLessThanOrEqual(Math.min(...values));
      expect(ticks.at(-1)).toBeGreaterThanOrEqual(Math.max(...values));
      expect(new Set(ticks).size).toBe(ticks.length);
      expect(ticks.length).toBeLessThanOrEqual(8);
    }),
    { seed: 2 },
  );
});
