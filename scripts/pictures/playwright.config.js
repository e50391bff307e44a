// Takes the pictures in docs/images from the built product: `npx playwright test -c scripts/pictures`.
import { defineConfig } from "playwright/test";
import base from "../../playwright.config.ts";

// Hinting spaces the letters unevenly.
const launchOptions = { ...base.use.launchOptions, args: ["--font-render-hinting=none"] };

export default defineConfig(base, { testDir: ".", use: { launchOptions, timezoneId: "UTC", trace: "off" } });
