import { cpSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { aReport } from "#test/examples";
import { debrief, spawnServer } from "#test/process";
import { serve, team } from "#test/server";
import { freshStore } from "#test/store";
import { DAY } from "@/core/time";
import { withConnection } from "@/server/platform/backup/backup";
import { storeFile } from "@/server/platform/data-dir";
import { tidyStore } from "@/server/services/retention/tidy";

function contentsOf(store: Sqlite.Database) {
  const tables = store.pragma("main.table_list") as { name: string }[];
  return JSON.stringify(tables.map(({ name }) => store.prepare(`SELECT * FROM "${name}"`).all()));
}

async function scratch() {
  const store = await freshStore();
  onTestFinished(store.remove);
  return store;
}

/** This build as a later release would be: the same program, with further migrations. */
async function laterRelease(...scripts: string[]) {
  const { dataDir: root } = await scratch();
  for (const path of ["bin", "dist", "prisma", "package.json", "next.config.js"]) {
    cpSync(path, join(root, path), { recursive: true });
  }
  for (const path of ["node_modules", ".next"]) symlinkSync(resolve(path), join(root, path));
  scripts.forEach((script, index) => {
    const folder = join(root, "prisma/migrations", `900${index}_later`);
    mkdirSync(folder);
    writeFileSync(join(folder, "migration.sql"), script);
  });
  return (env: Record<string, string>, ...args: string[]) =>
    debrief(env, args, "", join(root, "bin/debrief.js"));
}

async function storeInUse() {
  const server = await team();
  await server.scout.api.reports.create.mutate(aReport());
  const { dataDir } = server.ctx.settings;
  const folder = join(dataDir, "before-upgrade");
  mkdirSync(folder);
  return {
    ...server,
    contents: () => withConnection(storeFile(dataDir), {}, contentsOf),
    copies: () => readdirSync(folder).map((name) => join(folder, name)),
  };
}

const ANY_COMMAND = ["user", "key", "owner@example.com"];
const ADD_COLUMN = "ALTER TABLE agent_reports ADD COLUMN later TEXT";

test("an upgrade leaves a copy, which takes the store back to the older program", async () => {
  const { env, stop, copies } = await storeInUse();
  await stop();
  await (
    await laterRelease(ADD_COLUMN)
  )(env, ...ANY_COMMAND);

  await expect(spawnServer(env)).rejects.toThrow("written by a newer Debrief");
  const [copy, ...others] = copies();
  expect([statSync(copy).mode & 0o777, others]).toEqual([0o600, []]);
  await debrief(env, ["restore", copy]);
  const { ctx } = await serve({ env });
  expect(await ctx.db.report.count()).toBe(1);

  const tidyAfter = (days: number) =>
    tidyStore({ ...ctx, clock: { now: () => new Date(Date.now() + days * DAY) } });
  await tidyAfter(13);
  expect(copies()).toEqual([copy]);
  await tidyAfter(15);
  expect(copies()).toEqual([]);
});

test.for([
  ["fails", "DELETE FROM series_points; ALTER TABLE missing ADD COLUMN later TEXT"],
  ["breaks a foreign key", "DELETE FROM agents"],
])("a migration that %s leaves the store as it was", async ([, script]) => {
  const { env, stop, contents, copies } = await storeInUse();
  await stop();
  const before = contents();

  const later = await laterRelease(ADD_COLUMN, script);
  await expect(later(env, "serve")).rejects.toThrow("could not be upgraded, and is as it was");
  expect([contents(), copies()]).toEqual([before, []]);
});

test("a newer command does not migrate the store under a running server", async () => {
  const { env, contents } = await storeInUse();
  await expect((await laterRelease(ADD_COLUMN))(env, ...ANY_COMMAND)).rejects.toThrow("older");
  expect(contents()).not.toContain("9000_later");
});
