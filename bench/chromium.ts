import { chromium, type Browser, type BrowserContext } from "playwright";
import { browserCookies, signIn } from "#test/clients";
import { ensureTestBrowser, findTestBrowser } from "../scripts/chromium.js";
import { ADMIN } from "./debrief";

/** Other hosts fail at once, so that no page waits for the internet. */
const LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";

export function launchBrowser(): Promise<Browser> {
  ensureTestBrowser();
  return chromium.launch({ executablePath: findTestBrowser(), args: [LOOPBACK_ONLY, "--no-proxy-server"] });
}

/** With an empty cache. */
export const emptyContext = (browser: Browser, baseURL: string): Promise<BrowserContext> =>
  browser.newContext({ baseURL, viewport: { width: 1440, height: 900 } });

export async function adminContext(browser: Browser, url: string): Promise<BrowserContext> {
  const context = await emptyContext(browser, url);
  await context.addCookies(browserCookies(url, await signIn(url, ADMIN)));
  return context;
}

/** Asks for Element Timing on whatever comes to hold the text, before it is first painted. */
const watchFor = (text: string): string => `
  window.painted = new Promise((resolve, reject) => {
    const text = ${JSON.stringify(text)};
    function mark(node) {
      if (node.nodeName === "SCRIPT" || !node.textContent.includes(text)) return;
      if (node.nodeType !== Node.TEXT_NODE) return node.childNodes.forEach(mark);
      if (node.parentNode?.nodeName === "SCRIPT") return;
      for (let holder = node.parentElement; holder; holder = holder.parentElement)
        holder.setAttribute("elementtiming", "");
    }
    new MutationObserver((changes) => {
      for (const { type, target, addedNodes } of changes) type === "childList" ? addedNodes.forEach(mark) : mark(target);
    }).observe(document, { childList: true, characterData: true, subtree: true });
    new PerformanceObserver((entries) => resolve(entries.getEntries()[0].renderTime)).observe({ type: "element" });
    setTimeout(() => reject(new Error(text + " was never painted at " + location)), 60000);
  })`;

/** Milliseconds from the start of navigation to the frame that shows the text, by the browser's own clock. */
export async function firstScreen(context: BrowserContext, path: string, text: string): Promise<number> {
  const page = await context.newPage();
  await page.addInitScript(watchFor(text));
  await page.goto(path, { waitUntil: "commit" });
  return page.evaluate<number>("window.painted").finally(() => page.close());
}
