import { defineConfig } from "playwright/test";
import { findTestBrowser } from "./scripts/chromium.js";

export default defineConfig({
  testDir: "e2e",
  outputDir: "test-results/browser",
  // Only a test that fails waits this long, so there is room for a busy machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // A browser test often waits for a page or a job, so two cores have room for a third.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    launchOptions: { executablePath: findTestBrowser() },
    actionTimeout: 45_000,
    viewport: { width: 1360, height: 900 },
    locale: "en-GB",
    // West of Greenwich, where a date read as midnight UTC would show a day early.
    timezoneId: "America/Los_Angeles",
    // Tracing slows every test. To see a failure step by step, run it again with `--trace on`.
    screenshot: "only-on-failure",
  },
});
