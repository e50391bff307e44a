// Takes the pictures in docs/images from the built product: `npx playwright test -c scripts/pictures`.
import { defineConfig } from "playwright/test";
import base from "../../playwright.config.ts";

export default defineConfig(base, { testDir: ".", use: { timezoneId: "UTC", trace: "off" } });
