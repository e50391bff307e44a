import { ensureTestBrowser } from "./chromium.js";
import { run } from "./steps.js";

await import("./setup.js");
ensureTestBrowser();

run("playwright test --config test/package");
