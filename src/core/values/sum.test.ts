import { expect, test } from "vitest";
import { addUp } from "./sum";

test.for<[number[], number]>([
  [[0.1, 0.2], 0.3],
  [[0.1, 0.2, -0.3], 0],
  [[12_345_678_901.23, 0.01], 12_345_678_901.24],
  [[2 ** 52, 1], 2 ** 52 + 1],
  [[1e-9, 2e-9], 3e-9],
  [Array(100_001).fill(0.1), 10_000.1],
])("a sum is what a person would make it, case %#", ([values, sum]) => {
  expect(addUp(values)).toBe(sum);
});
