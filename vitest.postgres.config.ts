import { defineConfig } from "vitest/config";
import onSqlite from "./vitest.config";

/** The tests that use a store, on PostgreSQL, and those that are about PostgreSQL itself. */
export default defineConfig({
  ...onSqlite,
  test: {
    ...onSqlite.test,
    include: ["src/{server,cli,client}/**/*.test.ts"],
    exclude: ["**/*.sqlite.test.ts"],
    globalSetup: ["test/build-bundle.ts", "test/start-cluster.ts"],
  },
});
