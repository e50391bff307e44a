import { expect, test } from "vitest";
import { decimalsOf, padDecimals } from "./decimals";

test("a column takes the most decimals that an ordinary value in it has", () => {
  expect(decimalsOf([[4800], [950.55], [null], ["n/a"], [0.00004]], 0, null)).toBe(2);
});

test("a column of money with any fraction in it shows cents", () => {
  expect(decimalsOf([[0], [791.9]], 0, "$")).toBe(2);
});

test("one long number does not give the others a tail of zeros", () => {
  expect(decimalsOf([[48000], [1.125]], 0, "$")).toBe(0);
  expect(decimalsOf([[48000], [12], [1.5]], 0, null)).toBe(0);
});

test.each([
  ["$4,800", "$4,800.00"],
  ["-2.5 ms", "-2.50 ms"],
  ["0.00004", "0.00004"],
  ["1e+21", "1e+21"],
])("%s to two decimals is %s", (text, padded) => {
  expect(padDecimals(text, 2)).toBe(padded);
});
