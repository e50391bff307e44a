import { ensureTestBrowser } from "./chromium.js";
import { findPostgres } from "./postgres.js";
import { installFromDebian, run } from "./steps.js";

await import("./setup.js");
ensureTestBrowser();
if (!findPostgres()) installFromDebian("postgresql");

run("node scripts/migration.js --check");
run("vitest run --mode postgres");
run("playwright test --config e2e/postgres.config.ts");
