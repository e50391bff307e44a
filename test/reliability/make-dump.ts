import { readdirSync, writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { bearer, clients, PASSWORD, signIn } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { connector } from "#test/connector";
import { aReport, examples } from "#test/examples";
import { debrief } from "#test/process";
import { startReceiver } from "#test/receiver";
import { freshStore } from "#test/store";
import { withoutNext } from "#test/without-next";
import { DAY } from "@/core/time";
import { startServer } from "@/server/main";
import { storeFile } from "@/server/platform/data-dir";
import { fileReport } from "@/server/services/filing/file";
import { closeRuntime, openRuntime } from "@/server/services/runtime";
import { DUMPS, dumpOf } from "./dump";
import { times } from "./rig";

// Writes a store with every kind of record, as this version makes it, for later versions to open.
// Run it once for each release that adds a migration: npx tsx test/reliability/make-dump.ts

const store = await freshStore();
const env = { ...store.env, DEBRIEF_RETENTION_DAYS: "0", DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" };
const clock = stoppedClock(new Date().toISOString());
const receiver = await startReceiver();
const server = await startServer({
  env,
  clock,
  startPages: withoutNext,
});
const { db, settings } = server.runtime;
const url = settings.publicUrl;

await debrief(env, ["user", "add", "owner@example.com", "--admin", "--password-stdin"], PASSWORD);
await debrief(env, ["user", "add", "colleague@example.com"]);
await signIn(url, "colleague@example.com", "a wrong guess").catch(() => undefined);
const owner = clients(url, await signIn(url, "owner@example.com"));
await owner.rest("POST", "/me/keys", {});

const { key } = await owner.api.agents.create.mutate({ name: "scout" });
await owner.api.agents.share.mutate({ name: "scout", email: "colleague@example.com" });
await owner.api.webhooks.create.mutate({ url: receiver.url, report_types: ["ops.*"], attention_kinds: [] });

const scout = clients(url, bearer(key));
const file = async (report: ReturnType<typeof aReport>) =>
  (await scout.api.reports.create.mutate(report)).report_id;
for (const report of Object.values(examples)) await file(report);
const first = await file(aReport({ subject: "Zürich", period_end: "2027-01-01", idempotency_key: "once" }));
clock.advance(DAY);
const second = await file(
  aReport({ subject: "Zürich", period_end: "2027-01-02", status: "error", payload: { errors: 9 } }),
);
await owner.api.reports.pin.mutate({ id: first, pinned: true });
await owner.api.changes.visit.mutate({ id: second });
const id = (await owner.api.reports.summary.query({ id: first })).series_id ?? "";
await owner.api.attention.addRule.mutate({ id, metric: "Errors", above: 5 });
await owner.api.attention.setSchedule.mutate({ id, every_seconds: 86_400 });

async function consent(app: ReturnType<typeof connector>) {
  const { headers } = await fetch(await app.begin(), { redirect: "manual" });
  const oauth_query = new URL(headers.get("location") ?? "", url).search.slice(1);
  return (await owner.rest("POST", "/auth/oauth2/consent", { oauth_query, agent: { name: "scout" } })).body
    .url;
}
const app = connector(url);
await app.finish(await consent(app));
// A second one stops with its code unused.
await consent(connector(url));

while (await db.webhookDelivery.count({ where: { status: "pending" } }))
  await new Promise((wake) => setTimeout(wake, 50));
await server.stop();
receiver.close();

// Filed while no job runs, so that its search terms stay in the backlog.
const runtime = await openRuntime(settings, clock);
const words = times(5001, (word) => `${word.toString(36)}q`).join(" ");
const actor = await runtime.auth.authenticate(bearer(key));
await fileReport({ ...runtime, actor }, aReport({ title: "Sliced", payload: { words } }));
await closeRuntime(runtime);

const [migration] = readdirSync("prisma/migrations")
  .filter((name) => /^\d/.test(name))
  .sort()
  .reverse();
const connection = new Sqlite(storeFile(store.dataDir), { readonly: true });
const heading = `-- A simulated store, written by make-dump.ts. Its agent's key, which opens nothing else: ${key}\n`;
writeFileSync(new URL(`${migration}.sql`, DUMPS), heading + dumpOf(connection));
connection.close();
await store.remove();
