import { ensureTestBrowser } from "./chromium.js";
import { ensureNginx } from "./nginx.js";
import { run } from "./steps.js";

await import("./setup.js");
ensureTestBrowser();
ensureNginx();

run("vitest run");
run("playwright test");
