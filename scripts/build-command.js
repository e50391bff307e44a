import { build } from "esbuild";
import "./steps.js";

export const COMMAND = "public/debrief-client.mjs";

// One file that needs only Node, so that it can be downloaded and run where nothing is installed.
await build({
  entryPoints: ["src/client/command/main.ts"],
  outfile: COMMAND,
  banner: { js: "#!/usr/bin/env node" },
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
});
