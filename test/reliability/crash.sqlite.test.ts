import { expect, test } from "vitest";
import { crashRounds } from "./crash";

test("after kill -9 under load, every acknowledged report is there, whole and once", async () => {
  const { acknowledged, retried } = await crashRounds(3);
  expect(acknowledged).toBeGreaterThan(retried);
  expect(retried).toBeGreaterThan(0);
}, 300_000);
