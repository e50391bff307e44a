import { spawn } from "node:child_process";
import { serverBundle } from "./server-bundle.js";

await import("./install.js");
await import("./build-server.js");

const { context } = await import("esbuild");
await (await context(serverBundle)).watch();

// Next reloads pages by itself; Node restarts the server when its bundle changes.
// The store is always the checkout's own, whatever the shell's settings point to.
spawn(
  process.execPath,
  ["--watch-path=dist", "--watch-preserve-output", "bin/debrief.js", "serve", "--dev"],
  {
    stdio: "inherit",
    env: { ...process.env, DEBRIEF_DATA_DIR: ".dev-data", DEBRIEF_DATABASE_URL: "" },
  },
).on("exit", (code) => process.exit(code ?? 0));
