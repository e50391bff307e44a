import { defineConfig } from "playwright/test";
import { findChromium } from "./scripts/chromium.js";

export default defineConfig({
  testDir: "e2e",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    launchOptions: { executablePath: findChromium() },
    viewport: { width: 1360, height: 900 },
    locale: "en-GB",
    // West of Greenwich, where a date read as midnight UTC would show a day early.
    timezoneId: "America/Los_Angeles",
    trace: "retain-on-failure",
  },
});
