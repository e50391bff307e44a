import { chromium, type BrowserContext } from "playwright";
import { browserCookies, signIn } from "#test/clients";
import { findChromium } from "../scripts/chromium.js";
import { ADMIN } from "./debrief";
import { time } from "./stats";

export interface AdminBrowser {
  /** Signed in as the admin, with an empty cache. */
  newContext(): Promise<BrowserContext>;
  close(): Promise<void>;
}

export async function launchBrowser(url: string): Promise<AdminBrowser> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const cookies = browserCookies(url, await signIn(url, ADMIN));
  return {
    async newContext() {
      const context = await browser.newContext({ baseURL: url });
      await context.addCookies(cookies);
      return context;
    },
    close: () => browser.close(),
  };
}

/** Milliseconds from asking for a page until the text is visible on it. */
export async function firstScreen(context: BrowserContext, path: string, text: string): Promise<number> {
  const page = await context.newPage();
  const elapsed = await time(async () => {
    await page.goto(path, { waitUntil: "commit" });
    await page.getByText(text).first().waitFor();
  });
  await page.close();
  return elapsed;
}
