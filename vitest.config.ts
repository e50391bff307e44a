import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const folder = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Worker threads and the commands run from the bundle.
const BUILD_BUNDLE = "test/build-bundle.ts";

const onSqlite = {
  folders: ["src", "test/reliability", "test/releases"],
  exclude: ["**/*.postgres.test.ts"],
  globalSetup: [BUILD_BUNDLE],
};

const onPostgres = {
  folders: ["src/server", "src/cli", "src/client", "test/reliability", "test/releases"],
  exclude: ["**/*.sqlite.test.ts"],
  globalSetup: [BUILD_BUNDLE, "test/start-cluster.ts"],
};

// `npm run test:clients` installs the clients, and starts this where only loopback exists.
const withRealClients = { folders: ["test/real-clients"], exclude: [], globalSetup: [BUILD_BUNDLE] };

const testsIn = (path: string): string[] =>
  readdirSync(folder(path), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.test\.tsx?$/.test(name))
    .map((name) => `${path}/${name}`);

/** Whether a test file replaces something that a module may have kept from an earlier file, or keep for a later one. */
const needsOwnProcess = (file: string): boolean =>
  // These all run at the date on which a release's store was frozen.
  file.startsWith("test/releases/") ||
  /\bvi\.(mock|doMock|stubEnv|stubGlobal|useFakeTimers)\(/.test(readFileSync(folder(file), "utf8"));

export default defineConfig(({ mode }) => {
  const { folders, exclude, globalSetup } =
    { postgres: onPostgres, clients: withRealClients }[mode] ?? onSqlite;
  const files = folders.flatMap(testsIn);
  const project = (name: string, isolate: boolean): TestProjectInlineConfiguration => ({
    resolve: { alias: { "@": folder("src"), "#test": folder("test") } },
    test: {
      name,
      isolate,
      include: files.filter((file) => needsOwnProcess(file) === isolate),
      exclude,
      testTimeout: 60_000,
      hookTimeout: 60_000,
      experimental: { fsModuleCache: true },
    },
  });

  return {
    test: {
      // Loading the server takes longer than most files' tests do, so files share a process where they can.
      projects: [project("shared", false), project("isolated", true)],
      globalSetup,
      // Some tests wait out a real timeout, and the extra worker uses that core meanwhile.
      maxWorkers: availableParallelism() + 1,
    },
  };
});
