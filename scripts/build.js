import { readFileSync, writeFileSync } from "node:fs";
import { run, whenChanged } from "./steps.js";

/** Next records where it was built, in a file that the package must ship. */
function forgetBuildFolder(file) {
  writeFileSync(file, readFileSync(file, "utf8").replaceAll(JSON.stringify(process.cwd()), '"."'));
}

// `npm ci` calls this script through `prepare`; our own install step leaves building to its caller.
if (!process.env.DEBRIEF_INSTALL_ONLY) {
  await import("./build-server.js");
  await import("./build-client.js");

  const sources = ["src/core", "src/app", "src/features", "src/ui"];
  const settings = ["package-lock.json", "tsconfig.json", "next.config.js", "tailwind.config.ts"];
  await whenChanged(".next/.stamp", [...sources, ...settings], () => {
    run("next build");
    forgetBuildFolder(".next/required-server-files.json");
  });
}
