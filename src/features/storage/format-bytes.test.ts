import { expect, test } from "vitest";
import { formatBytes } from "./format-bytes";

test("a size is written in the largest unit that it fills, once rounded", () => {
  const sizes = [0, 999, 1000, 1250, 999_999, 5_242_880];
  expect(sizes.map(formatBytes)).toEqual(["0 B", "999 B", "1 kB", "1.3 kB", "1 MB", "5.2 MB"]);
});
