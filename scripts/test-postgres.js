import { findPostgres } from "./postgres.js";
import { installFromDebian, run } from "./steps.js";

await import("./setup.js");
if (!findPostgres()) installFromDebian("postgresql");

run("node scripts/migration.js --check");
run("vitest run --mode postgres");
