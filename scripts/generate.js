import { run, whenChanged } from "./steps.js";

await whenChanged(
  "src/server/platform/generated/.stamp",
  ["prisma/schema.prisma", "package-lock.json"],
  () => {
    // Generating does not use the migration engine; naming any executable stops Prisma from downloading it.
    run("prisma generate --no-hints", {
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
    });
  },
);
