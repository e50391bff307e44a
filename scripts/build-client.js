import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { run, whenChanged } from "./steps.js";

const ENTRY = "src/client/client.ts";
const DEPENDENCIES = ["@trpc/client", "@trpc/server", "socket.io-client"];

await import("./generate.js");

async function bundleCode(folder) {
  const { build } = await import("esbuild");
  await build({
    entryPoints: [ENTRY],
    outfile: join(folder, "index.js"),
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    logLevel: "warning",
  });
}

const withoutContext = {
  name: "without-context",
  resolveId: (source) => (source.endsWith("services/context") ? resolve("src/client/context-stub.ts") : null),
};

async function bundleTypes(folder) {
  const [{ rollup }, { dts }] = await Promise.all([import("rollup"), import("rollup-plugin-dts")]);
  const bundle = await rollup({
    input: ENTRY,
    plugins: [withoutContext, dts({ tsconfig: "tsconfig.json", compilerOptions: { incremental: false } })],
    treeshake: { moduleSideEffects: false },
  });
  await bundle.write({ file: join(folder, "index.d.ts") });
}

function writeManifest(folder) {
  const server = JSON.parse(readFileSync("package.json", "utf8"));
  const versions = { ...server.dependencies, ...server.devDependencies };
  const manifest = {
    name: "debrief-client",
    version: server.version,
    description: "A typed client and a command for the Debrief server that offered it.",
    license: server.license,
    type: "module",
    engines: server.engines,
    bin: { "debrief-client": "debrief-client.mjs" },
    types: "./index.d.ts",
    exports: { ".": { types: "./index.d.ts", default: "./index.js" } },
    dependencies: Object.fromEntries(DEPENDENCIES.map((name) => [name, versions[name]])),
  };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
  return manifest;
}

// Next serves what is in public/, so each server offers the client that was built with it.
const inputs = [
  "package-lock.json",
  "scripts/build-client.js",
  "scripts/build-command.js",
  "src/client",
  "src/core",
  "src/server",
];
await whenChanged("dist/.client-stamp", inputs, async () => {
  const folder = mkdtempSync(join(tmpdir(), "debrief-client-"));
  try {
    await Promise.all([bundleCode(folder), bundleTypes(folder)]);
    const { name, version } = writeManifest(folder);
    const { COMMAND } = await import("./build-command.js");
    copyFileSync(COMMAND, join(folder, "debrief-client.mjs"));
    copyFileSync("LICENSE", join(folder, "LICENSE"));
    // An outer `npm pack --dry-run` passes its flags down through the environment.
    run(`npm pack "${folder}" --pack-destination "${folder}" --no-dry-run --no-json --loglevel=error`);
    copyFileSync(join(folder, `${name}-${version}.tgz`), "public/client.tgz");
  } finally {
    rmSync(folder, { recursive: true });
  }
});
