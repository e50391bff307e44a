import { ensureChromium } from "./chromium.js";
import { run } from "./steps.js";

await import("./setup.js");
ensureChromium();

run("prettier --check .");
run("eslint --max-warnings 0");
run("tsc");
run("vitest run");
run("playwright test");
