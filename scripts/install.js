import { explainMissingTools } from "./compiler.js";
import { run, whenChanged } from "./steps.js";

await whenChanged("node_modules/.installed", ["package-lock.json"], () => {
  console.error("Installing dependencies. The first time takes a few minutes.");
  run(
    "npm ci --include=dev --loglevel=error --no-audit --no-fund",
    { DEBRIEF_INSTALL_ONLY: "1" },
    explainMissingTools,
  );
});
