import { ensureChromium } from "./chromium.js";
import { ensureNginx } from "./nginx.js";
import { run } from "./steps.js";

await import("./setup.js");
ensureChromium();
ensureNginx();

run("vitest run");
run("playwright test");
