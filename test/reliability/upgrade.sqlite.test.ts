import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { bearer, clients, signIn } from "#test/clients";
import { aReport, examples } from "#test/examples";
import { debrief, spawnServer } from "#test/process";
import { serve, team } from "#test/server";
import { freshStore } from "#test/store";
import { DAY } from "@/core/time";
import { withConnection } from "@/server/platform/backup/backup";
import { storeFile } from "@/server/platform/data-dir";
import { tidyStore } from "@/server/services/retention/tidy";
import { dumpOf, DUMPS, tablesOf } from "./dump";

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
    contents: () => withConnection(storeFile(dataDir), {}, dumpOf),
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

describe.for(readdirSync(DUMPS))("the store of %s", (name) => {
  async function load() {
    const { env, dataDir } = await scratch();
    const script = readFileSync(new URL(name, DUMPS), "utf8");
    const db = new Sqlite(storeFile(dataDir)).unsafeMode().exec(script);
    const emptyTables = tablesOf(db, ["table"]).filter(
      (table) => !db.prepare(`SELECT 1 FROM "${table}"`).get(),
    );
    db.close();
    return { env, emptyTables, key: /dbf_\w+/.exec(script)?.[0] ?? "" };
  }

  test("has every kind of record", async () => {
    // The library needs that table for clients that sign their own assertions, which are not offered.
    expect((await load()).emptyTables).toEqual(["oauth_client_assertions"]);
  });

  test("reads back whole, and takes new reports", async () => {
    const { env, key } = await load();
    const { url, ctx } = await serve({ env });
    for (const model of Object.values(ctx.db.prisma)) await model?.findMany?.();

    const owner = clients(url, await signIn(url, "owner@example.com"));
    const read = async (path: string) => {
      const { status, body } = await owner.rest("GET", path);
      expect(status, path).toBe(200);
      return body;
    };

    const { reports } = await read("/reports?after=0");
    expect(reports).toHaveLength(9);
    for (const { id } of reports)
      for (const part of ["view", "changes"]) await read(`/reports/${id}/${part}`);
    for (const [index, { title, payload }] of Object.values(examples).entries()) {
      expect(await read(`/reports/${reports[index].id}`)).toMatchObject({ title, payload });
    }
    const [first, second, sliced] = reports.slice(-3);
    expect(first).toMatchObject({ pinned: true, subject: "Zürich", period_end: "2027-01-01" });
    expect((await read(`/reports?search=${examples.leads.title}`)).reports).toContainEqual(
      expect.objectContaining({ id: reports[0].id }),
    );
    await expect
      .poll(async () => (await read("/reports?search=3uwq")).reports, { timeout: 30_000 })
      .toMatchObject([{ id: sliced.id }]);

    const series = `/series/${(await read(`/reports/${first.id}/summary`)).series_id}`;
    expect((await read(`${series}/trend`)).metrics).toMatchObject([{ points: [{ value: 3 }, { value: 9 }] }]);
    expect(await read(`${series}/expectations`)).toMatchObject({
      schedule: { every_seconds: 86_400 },
      rules: [{ metric: "Errors", above: 5 }],
    });
    expect((await read("/attention")).items).toContainEqual(
      expect.objectContaining({ report_id: second.id }),
    );

    const [webhook] = (await read("/webhooks")).webhooks;
    expect((await read(`/webhooks/${webhook.id}/deliveries`)).deliveries).toMatchObject([
      { status: "delivered" },
    ]);
    expect((await read("/people")).people).toHaveLength(2);
    expect((await read("/me/keys")).keys).toHaveLength(1);
    expect(JSON.stringify(await read("/agents/scout"))).toContain("colleague@example.com");
    expect(JSON.stringify(await read("/agents/scout/connections"))).toContain("Example Assistant");
    expect(
      await ctx.db.oauthRefreshToken.count({ where: { connection: { agent_name: "scout" } } }),
    ).toBeGreaterThan(0);
    expect(JSON.stringify(await read("/audit"))).toContain("agent.create");
    expect(await read("/retention")).toMatchObject({ days: 0 });
    await read("/overview");

    const { api } = clients(url, bearer(key));
    const repeat = aReport({ subject: "Zürich", period_end: "2027-01-01", idempotency_key: "once" });
    expect(await api.reports.create.mutate(repeat)).toMatchObject({ report_id: first.id, duplicate: true });
    await api.reports.create.mutate(
      aReport({ subject: "Zürich", period_end: "2027-01-03", payload: { errors: 1 } }),
    );
    expect((await read(`${series}/trend`)).metrics[0].points).toHaveLength(3);
  });
});
