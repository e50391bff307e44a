import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { clients, signIn, type Clients } from "#test/clients";
import { aReport, examples } from "#test/examples";
import { at, PATIENTLY, readOn } from "#test/instances";
import { debrief } from "#test/process";
import { serve, team } from "#test/server";
import { freshDatabase, queryPostgres } from "#test/store";
import { storeFile } from "@/server/platform/data-dir";
import { moveToPostgres } from "@/server/platform/move/move";
import { sha256 } from "@/server/platform/random";

const TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'";

async function sqliteAndEmptyDatabase() {
  const { url: target, remove } = await freshDatabase();
  onTestFinished(remove);
  const source = await team({ env: { DEBRIEF_DATABASE_URL: "" }, jobs: ["search"] });
  return { ...source, target, dataDir: source.env.DEBRIEF_DATA_DIR };
}

const notes = [
  "Café Zürich",
  "東京都の売上が増加",
  "ana@example.com paid $1,204.50",
  "it's a\\b & c:* !d",
  "والمبيعات",
  "nul\0here",
];
const searches = [
  "cafe",
  "surcharge",
  "ZÜR",
  "東京",
  "売上",
  "京都の",
  "ana@example",
  "example.com",
  "1204.5",
  "it's",
  "a\\b",
  "c:* !d",
  "مبيعات",
  "the",
  "here",
  "w0 w11999",
  "absent",
];

async function everythingSeenBy(reader: Clients) {
  const get = async (path: string) => (await reader.rest("GET", path)).text;
  const { ids } = await readOn(reader);
  const paths = [
    "/reports",
    ...ids.map((id) => `/reports/${id}`),
    ...searches.map((text) => `/reports?search=${encodeURIComponent(text)}`),
  ];
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await get(path)])));
}

test("a moved store reads and searches as before, its credentials work, and the source is untouched", async () => {
  const { ctx, env, owner, scout, stop, target, dataDir } = await sqliteAndEmptyDatabase();
  const large = aReport({
    payload: { words: Array.from({ length: 12_000 }, (_, index) => `w${index}`).join(" ") },
  });
  const keyed = aReport({ idempotency_key: "once", payload: { zebra: 1, apple: 2 } });
  const reports = [
    ...Object.values(examples),
    ...notes.map((note) => aReport({ payload: { note } })),
    large,
    keyed,
    aReport({ question: "Accept the surcharge?" }),
  ];
  await scout.api.reports.createMany.mutate({ reports });
  const { report_id: deleted } = await scout.api.reports.create.mutate(aReport());
  const { after } = await readOn(owner);
  await owner.api.reports.delete.mutate({ id: deleted });
  await expect.poll(() => ctx.db.searchBacklog.count(), PATIENTLY).toBe(0);
  const { headers } = await owner.browser();
  const before = await everythingSeenBy(owner);
  expect(Object.keys(before).filter((path) => before[path].includes('"reports":[]'))).toEqual([
    "/reports?search=absent",
  ]);
  await stop();

  const fingerprint = () => sha256(readFileSync(storeFile(dataDir), "hex"));
  const untouched = fingerprint();
  const { stdout, stderr } = await debrief(env, ["move-to", target, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ reports: reports.length });
  expect(stderr).toContain("100%");
  expect(fingerprint()).toBe(untouched);

  const moved = await serve({ env: { DEBRIEF_DATABASE_URL: target } });
  expect(await everythingSeenBy(clients(moved.url, { ...headers, origin: moved.url }))).toEqual(before);
  await signIn(moved.url, owner.email);
  expect(await at(moved, scout).api.reports.create.mutate(keyed)).toMatchObject({ duplicate: true });
  const { report_id: next } = await at(moved, scout).api.reports.create.mutate(aReport());
  expect((await readOn(at(moved, owner), after)).ids).toEqual([next]);
  await moved.agent("another", owner);
});

test("after a move, no server or command uses the old store until that is asked for", async () => {
  const { env, target, dataDir, stop } = await sqliteAndEmptyDatabase();
  await stop();
  await moveToPostgres(dataDir, target, () => undefined);

  await expect(serve({ env })).rejects.toThrow("was moved to PostgreSQL");
  for (const command of [
    ["backup", join(dataDir, "backup")],
    ["user", "add", "new@example.com"],
  ])
    await expect(debrief(env, command)).rejects.toThrow("was moved to PostgreSQL");

  rmSync(join(dataDir, "moved-to-postgres"));
  expect(await (await serve({ env })).ctx.db.agent.count()).toBe(1);
});

test("a store that changes during the copy is not moved, and can be moved afterwards", async () => {
  const { env, target, dataDir, stop } = await sqliteAndEmptyDatabase();
  await stop();
  let isChanged = false;
  function changeOnce() {
    if (isChanged) return;
    isChanged = true;
    const store = new Sqlite(storeFile(dataDir));
    store
      .exec("INSERT INTO audit_log (at, actor, action, target, detail) VALUES (0, 'a', 'b', 'c', '{}')")
      .close();
  }

  await expect(moveToPostgres(dataDir, target, changeOnce)).rejects.toThrow("changed during the copy");
  expect(await queryPostgres(target, TABLES)).toEqual([]);
  expect((await debrief(env, ["move-to", target])).stdout).toContain("Copied and checked");
});

test("a copy that differs from the store is not kept", async () => {
  const { target, dataDir, stop } = await sqliteAndEmptyDatabase();
  await stop();
  // Someone's event trigger, which makes the new users table alter what it is given.
  await queryPostgres(
    target,
    `CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.email = upper(NEW.email); RETURN NEW; END';
     CREATE FUNCTION meddle() RETURNS event_trigger LANGUAGE plpgsql AS
       'BEGIN CREATE OR REPLACE TRIGGER shout BEFORE INSERT ON users FOR EACH ROW EXECUTE FUNCTION shout(); END';
     CREATE EVENT TRIGGER meddle ON ddl_command_end WHEN TAG IN ('ALTER TABLE') EXECUTE FUNCTION meddle()`,
  );
  await expect(moveToPostgres(dataDir, target, () => undefined)).rejects.toThrow(
    "users differs from the store in email",
  );
  expect(await queryPostgres(target, TABLES)).toEqual([]);
});

test("a wrong URL, a missing store, a running server and a database in use are each refused by name", async () => {
  const { env, target, dataDir, stop } = await sqliteAndEmptyDatabase();
  const refusal = (message: string) => ({ code: 1, stderr: expect.stringContaining(message) });
  await expect(debrief(env, ["move-to", "debrief"])).rejects.toMatchObject(
    refusal("must be a PostgreSQL URL"),
  );
  await expect(
    debrief({ DEBRIEF_DATA_DIR: join(dataDir, "absent") }, ["move-to", target]),
  ).rejects.toMatchObject(refusal("There is no store"));

  await expect(debrief(env, ["move-to", target])).rejects.toMatchObject(refusal("A Debrief server is using"));
  await stop();

  await queryPostgres(target, "CREATE TABLE invoices (id int)");
  await expect(debrief(env, ["move-to", target])).rejects.toMatchObject(refusal("is not empty"));
  expect(await queryPostgres(target, TABLES)).toEqual([{ tablename: "invoices" }]);
});
