import { ensureTestBrowser } from "./chromium.js";
import { ensureNginx } from "./nginx.js";
import { run } from "./steps.js";

await import("./setup.js");
ensureTestBrowser();
ensureNginx();

run("prettier --check .");
run("eslint --max-warnings 0");
run("tsc");
run("knip");
run("vitest run");
run("playwright test");
