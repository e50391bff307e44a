import { defineConfig } from "prisma/config";

// Only for writing migrations: the product applies them itself, and never reads this file.
export default defineConfig({
  schema: "prisma/schema.prisma",
  datasource: { url: process.env.PRISMA_DATABASE_URL ?? "file::memory:" },
});
