import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { run, whenChanged } from "./steps.js";

/** Next records where it was built, in a file that the package must ship. */
function forgetBuildFolder(file) {
  writeFileSync(file, readFileSync(file, "utf8").replaceAll(JSON.stringify(process.cwd()), '"."'));
}

/** The server sends these in place of the originals. */
function compress(folder) {
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => /\.(js|css)$/.test(name))) {
    writeFileSync(join(folder, `${name}.gz`), gzipSync(readFileSync(join(folder, name))));
  }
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
    compress(".next/static");
  });
}
