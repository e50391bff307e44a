import { ensureChromium } from "./chromium.js";
import { run } from "./steps.js";

await import("./setup.js");
ensureChromium();

run("playwright test --config test/package");
