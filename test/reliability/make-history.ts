import { writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { clients, bearer, PASSWORD } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { debrief } from "#test/process";
import { freshStore, queryPostgres } from "#test/store";
import { withoutNext } from "#test/without-next";
import { DAY } from "@/core/time";
import { startServer } from "@/server/main";
import { storeFile } from "@/server/platform/data-dir";
import { dumpOf } from "./dump";
import { DAYS, FIRST_DAY, HISTORIES, SERIES } from "./history";

// Writes test/fixtures/histories. Copy it and history.ts into a built checkout of 0.1.0, and run it there with
// `npx tsx`: once as it is, and once with DEBRIEF_TEST_CLUSTER set to the URL of a throwaway PostgreSQL cluster.
// In 0.1.0, `clients` from "#test/clients" is `doors` from "#test/doors".

const store = await freshStore();
const env = { ...store.env, DEBRIEF_RETENTION_DAYS: "0", DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" };
const clock = stoppedClock(FIRST_DAY);
const server = await startServer({ env, clock, startPages: withoutNext });
const url = server.runtime.settings.publicUrl;

await debrief(env, ["user", "add", "owner@example.com", "--admin", "--password-stdin"], PASSWORD);
const ownerKey = /dbf_\w+/.exec(
  JSON.stringify(await debrief(env, ["user", "key", "owner@example.com"])),
)?.[0];
const owner = clients(url, bearer(ownerKey)).api;
const { key } = await owner.agents.create.mutate({ name: "scout" });

for (let day = 0; day < DAYS; day++) {
  if (day > 0) clock.advance(DAY);
  for (const [report_type, { payload }] of Object.entries(SERIES))
    await clients(url, bearer(key)).api.reports.create.mutate({
      report_type,
      title: "Daily",
      payload: payload(day),
    });
}

const answers: Record<string, object> = {};
for (const { id, report_type } of (await owner.series.list.query({})).series) {
  for (const limit of SERIES[report_type].limits) await owner.attention.addRule.mutate({ id, ...limit });
  const { learned, late_at } = await owner.attention.expectations.query({ id });
  const { metrics } = await owner.series.trend.query({ id });
  const lines = metrics.map(({ label, points }) => ({ label, values: points.map(({ value }) => value) }));
  answers[report_type] = { learned, late_at, lines };
}
await server.stop();

/** Rows only: the released migrations make the tables. */
async function dumpOfPostgres(databaseUrl: string) {
  const query = (text: string) => queryPostgres(databaseUrl, text);
  const lines = ["SET session_replication_role = replica;"];
  for (const { tablename } of await query(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1",
  )) {
    const rows = await query(`SELECT quote_literal(t::text) AS row FROM "${tablename}" t`);
    lines.push(`DELETE FROM "${tablename}";`);
    lines.push(...rows.map(({ row }) => `INSERT INTO "${tablename}" SELECT (${row}::"${tablename}").*;`));
  }
  for (const { sequencename, last_value } of await query("SELECT * FROM pg_sequences WHERE last_value > 0"))
    lines.push(`SELECT setval('${sequencename}', ${last_value});`);
  return `${lines.join("\n")}\n`;
}

const databaseUrl = store.env.DEBRIEF_DATABASE_URL;
const dump = databaseUrl ? await dumpOfPostgres(databaseUrl) : dumpOf(new Sqlite(storeFile(store.dataDir)));
const heading = `-- A simulated store, written by make-history.ts. Its keys, which open nothing else: ${ownerKey} ${key}\n`;
writeFileSync(new URL(databaseUrl ? "postgres.sql" : "sqlite.sql", HISTORIES), heading + dump);
writeFileSync(new URL("answers.json", HISTORIES), JSON.stringify(answers));
await store.remove();
