import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const folder = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: { alias: { "@": folder("src"), "#test": folder("test") } },
  test: {
    include: ["src/**/*.test.{ts,tsx}"],
    // Worker threads and the commands run from the bundle.
    globalSetup: "test/build-bundle.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
