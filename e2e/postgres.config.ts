import { defineConfig } from "playwright/test";
import base from "../playwright.config";

export default defineConfig(base, {
  testDir: ".",
  outputDir: "../test-results/postgres",
  globalSetup: "../test/start-cluster.ts",
  grep: /@postgres/,
});
