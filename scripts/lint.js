import { run } from "./steps.js";

await import("./setup.js");

run("prettier --check .");
run("eslint --max-warnings 0");
run("tsc");
run("knip");
