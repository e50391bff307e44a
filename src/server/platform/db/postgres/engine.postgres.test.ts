import { expect, onTestFinished, test } from "vitest";
import { aReport } from "#test/examples";
import { serve, team } from "#test/server";
import { freshDatabase, queryPostgres } from "#test/store";
import { sql } from "@/server/platform/db/sql";

const startOn = (url: string) => serve({ env: { DEBRIEF_DATABASE_URL: url } });

async function database(options?: string) {
  const { url, remove } = await freshDatabase(options);
  onTestFinished(remove);
  return url;
}

test("every text column sorts by code point, whatever the database's own order", async () => {
  const { db } = (await serve()).ctx;
  const unsorted = await db.sql.all(sql`SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND data_type = 'text' AND table_name <> '_prisma_migrations'
    AND collation_name IS DISTINCT FROM 'C'`);
  expect(unsorted).toEqual([]);
});

test("a transaction that swallowed a failed statement is not acknowledged", async () => {
  const { db } = (await serve()).ctx;
  const write = db.write(async (tx) => {
    await tx.store.updateMany({ data: { retention_days: 1 } });
    await tx.sql.run(sql`SELECT 1 / 0`).catch(() => undefined);
  });
  await expect(write).rejects.toThrow("rolled back");
  expect(await db.store.findFirstOrThrow()).toMatchObject({ retention_days: 90 });
});

test("Debrief keeps to the schema that its connection names", async () => {
  const url = await database();
  await queryPostgres(url, "CREATE SCHEMA debrief");
  const { person } = await startOn(`${url}?options=-csearch_path%3Ddebrief`);
  await person("owner");

  expect(await queryPostgres(url, "SELECT email FROM debrief.users")).toEqual([
    { email: "owner@example.com" },
  ]);
  expect(await queryPostgres(url, "SELECT * FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

test("a database that will not do stops the start with the reason", async () => {
  const url = await database();
  const wrongPassword = Object.assign(new URL(url), { password: "wrong" }).href;
  await expect(startOn(wrongPassword)).rejects.toThrow(/^Cannot use .* password authentication failed/);
  await expect(startOn(`${url}_absent`)).rejects.toThrow("does not exist");
  await expect(startOn(await database("ENCODING 'LATIN1'"))).rejects.toThrow("its encoding is LATIN1");

  await queryPostgres(url, "CREATE TABLE agents (id int)");
  await expect(startOn(url)).rejects.toThrow('"agents" already exists');
  expect(
    await queryPostgres(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"),
  ).toHaveLength(1);
});

test("a database that a newer Debrief has migrated is left alone", async () => {
  const { DEBRIEF_DATABASE_URL: url } = (await serve()).env;
  await queryPostgres(
    url,
    "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('1', '', '9999_next')",
  );
  await expect(startOn(url)).rejects.toThrow("newer Debrief");
});

test("a word with thousands of hits is paged like one with few", async () => {
  const { owner, scout } = await team();
  for (const batch of ["early", "middle", "late"]) {
    const reports = Array.from({ length: 700 }, (_, index) => aReport({ title: `common ${batch} ${index}` }));
    await scout.api.reports.createMany.mutate({ reports });
  }
  const titles = async (search: string, after?: string) =>
    (await owner.api.reports.list.query({ search, after, limit: 2 })).reports.map((report) => report.title);

  expect(await titles("comm")).toEqual(["common late 699", "common late 698"]);
  expect(await titles("comm", "699")).toEqual(["common early 699", "common middle 0"]);
  expect(await titles("comm midd")).toEqual(["common middle 699", "common middle 698"]);
});
