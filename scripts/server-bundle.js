/** How esbuild turns the commands, the server and its worker into `dist/`. */
export const serverBundle = {
  entryPoints: {
    cli: "src/cli/main.ts",
    worker: "src/server/services/workload/worker.ts",
    // `debrief serve` loads these two on demand. With fixed names, the browser tests can load them too.
    server: "src/server/main.ts",
    pages: "src/server/gateway/next.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Otherwise each such pattern becomes a `new RegExp`, built again on every call.
  supported: { "regexp-unicode-property-escapes": true },
  packages: "external",
  logLevel: "warning",
};
