import { expect, test } from "vitest";
import { valueTick } from "./axes";

test.each([
  [48_000, "$", "$48K"],
  [1_500_000, "$", "$1.5M"],
  [-2500, null, "-2.5K"],
  [99.5, "%", "99.5%"],
  [340, "ms", "340"],
  [0.00004, null, "0.00004"],
  [0.5, "$", "$0.50"],
])("%d %s is marked %j on an axis", (value, unit, text) => {
  expect(valueTick(value, unit)).toBe(text);
});
