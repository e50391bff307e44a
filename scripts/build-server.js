import { rmSync } from "node:fs";
import { serverBundle } from "./server-bundle.js";
import { whenChanged } from "./steps.js";

await import("./generate.js");

const inputs = ["package-lock.json", "tsconfig.json", "scripts", "src/core", "src/server", "src/cli"];
await whenChanged("dist/.stamp", inputs, async () => {
  const { build } = await import("esbuild");
  rmSync("dist", { recursive: true, force: true });
  await build(serverBundle);
});
