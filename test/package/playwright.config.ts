import { defineConfig } from "playwright/test";
import base from "../../playwright.config";

export default defineConfig(base, {
  testDir: ".",
  outputDir: "../../test-results/package",
  // An install may have to compile SQLite.
  timeout: 30 * 60_000,
  // The first page of a cold server is slow on a loaded machine.
  expect: { timeout: 60_000 },
  workers: 1,
});
