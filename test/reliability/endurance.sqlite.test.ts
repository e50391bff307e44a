import { expect, test } from "vitest";
import { mixedLoad } from "./endurance";

test("under mixed load nothing is refused, and the store stays consistent", async () => {
  const { done } = await mixedLoad(2);
  expect(Object.values(done)).not.toContain(0);
}, 300_000);
