import { expect, test } from "vitest";
import { sweepAtSize } from "./retention";

test("a sweep goes on beside filing, and the file gives its space back", async () => {
  const { before, after } = await sweepAtSize(4000);
  expect(after).toBeLessThan(before / 2);
}, 300_000);
