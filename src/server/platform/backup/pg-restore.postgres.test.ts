import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { at, ownCluster, readOn } from "#test/instances";
import { debrief } from "#test/process";
import { teamToRevokeFrom } from "#test/revocations";
import { serve, team } from "#test/server";
import { freshDatabase } from "#test/store";
import { sql } from "@/server/platform/db/sql";
import { findPostgres } from "../../../../scripts/postgres.js";

const program = (name: string) => join(findPostgres(), name);
const dump = (env: Record<string, string>) =>
  execFileSync(program("pg_dump"), ["--format=custom", env.DEBRIEF_DATABASE_URL]);

async function restored(input: Buffer) {
  const { url, remove } = await freshDatabase();
  onTestFinished(remove);
  execFileSync(program("pg_restore"), ["--dbname", url], { input });
  return { DEBRIEF_DATABASE_URL: url };
}

test("after pg_restore, a follower misses no new report; an ordinary restart skips no number", async () => {
  const { env, scout, owner, stop } = await team();
  await scout.api.reports.create.mutate(aReport());
  const backup = dump(env);
  await stop();

  const restarted = await serve({ env });
  await at(restarted, scout).api.reports.create.mutate(aReport());
  let { after } = await readOn(at(restarted, owner));
  expect(await restarted.ctx.db.report.aggregate({ _max: { seq: true } })).toEqual({ _max: { seq: 2 } });

  for (let round = 0; round < 2; round++) {
    const server = await serve({ env: await restored(backup) });
    const { report_id } = await at(server, scout).api.reports.create.mutate(aReport());
    const read = await readOn(at(server, owner), after);
    expect(read.ids).toEqual([report_id]);
    after = read.after;
  }
});

test("after-restore lists what gives access, or carries revocations over from the replaced database", async () => {
  const server = await teamToRevokeFrom();
  const env = await restored(dump(server.env));
  await server.revoke();

  expect((await debrief(env, ["after-restore"])).stdout).toContain(`${server.leakedKey}\n`);
  const stranger = (await team()).env.DEBRIEF_DATABASE_URL;
  await expect(debrief(env, ["after-restore", stranger])).rejects.toThrow("not a later state");
  const { stdout } = await debrief(env, ["after-restore", server.env.DEBRIEF_DATABASE_URL]);
  expect(stdout).toContain(`${server.leakedKey}: ended`);
  await server.expectRevoked(await serve({ env }));
});

test("after a failover, a running instance gives out no number that the old primary may have used", async () => {
  const cluster = await ownCluster();
  const { scout, owner } = await team({
    env: { DEBRIEF_DATABASE_URL: cluster.url, DEBRIEF_LOG_LEVEL: "silent" },
  });
  cluster.failOver();

  const report = aReport({ idempotency_key: "once" });
  const { report_id } = await eventually(() => scout.api.reports.create.mutate(report));
  expect((await readOn(owner, "1000000")).ids).toEqual([report_id]);
});

test("a commit waits for the disk even where the database's default is not to", async () => {
  const { url, remove } = await freshDatabase();
  onTestFinished(remove);
  const { db } = (await serve({ env: { DEBRIEF_DATABASE_URL: `${url}?options=-csynchronous_commit%3Doff` } }))
    .ctx;
  const setting = sql`SELECT current_setting('synchronous_commit') AS value`;
  expect([await db.sql.all(setting), await db.write((tx) => tx.sql.all(setting))]).toEqual([
    [{ value: "off" }],
    [{ value: "local" }],
  ]);
});
