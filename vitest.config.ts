import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const folder = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Worker threads and the commands run from the bundle.
const BUILD_BUNDLE = "test/build-bundle.ts";

const onSqlite = {
  include: ["src/**/*.test.{ts,tsx}", "test/reliability/*.test.ts"],
  exclude: ["**/*.postgres.test.ts"],
  globalSetup: [BUILD_BUNDLE],
};

const onPostgres = {
  include: ["src/{server,cli,client}/**/*.test.ts", "test/reliability/*.test.ts"],
  exclude: ["**/*.sqlite.test.ts"],
  globalSetup: [BUILD_BUNDLE, "test/start-cluster.ts"],
};

// `npm run test:clients` installs the clients, and starts this where only loopback exists.
const withRealClients = { include: ["test/real-clients/*.test.ts"], globalSetup: [BUILD_BUNDLE] };

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": folder("src"), "#test": folder("test") } },
  test: {
    ...({ postgres: onPostgres, clients: withRealClients }[mode] ?? onSqlite),
    // Tests spend much of their time waiting on servers, so no core needs to be kept free.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
