import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installFromDebian, run } from "./steps.js";

/** The Chromium named by `DEBRIEF_CHROMIUM` or found on PATH. Undefined means Playwright's own. */
export function findChromium() {
  const candidates = ["chromium", "chromium-browser"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  return process.env.DEBRIEF_CHROMIUM || candidates.find((path) => existsSync(path));
}

export function ensureChromium() {
  if (!findChromium() && !installFromDebian("chromium")) run("playwright install chromium");
}
