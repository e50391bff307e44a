import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installFromDebian, run } from "./steps.js";

const find = (...names) =>
  process.env.DEBRIEF_CHROMIUM ||
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

/** The build without the browser's own interface, which opens a page for a third of the work. */
const HEADLESS_SHELL = "chromium-headless-shell";

/** The Chromium named by `DEBRIEF_CHROMIUM` or found on PATH. Undefined means Playwright's own. */
export const findTestBrowser = () => find(HEADLESS_SHELL, "chromium", "chromium-browser");

export function ensureTestBrowser() {
  if (find(HEADLESS_SHELL) || installFromDebian(HEADLESS_SHELL) || findTestBrowser()) return;
  run("playwright install chromium");
}
