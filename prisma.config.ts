import { defineConfig } from "prisma/config";

// Only for writing migrations: the product applies them itself, and never reads this file.
const url = process.env.PRISMA_DATABASE_URL ?? "file::memory:";
const schema = url.startsWith("file:") ? "prisma/schema.prisma" : "prisma/postgres/schema.prisma";

export default defineConfig({ schema, datasource: { url } });
