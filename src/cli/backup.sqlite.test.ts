import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bearer, clients, signIn } from "#test/clients";
import { aReport } from "#test/examples";
import { debrief } from "#test/process";
import { serve, team } from "#test/server";
import { freshStore } from "#test/store";

async function newMachine() {
  const machine = await freshStore();
  onTestFinished(machine.remove);
  return { ...machine, backup: join(machine.dataDir, "copy.backup") };
}

test("a backup made under load gives a new machine everything, and keys, passwords and sign-ins still work", async () => {
  const { env, scout, owner } = await team({ env: { DEBRIEF_RATE_LIMIT: "0" } });
  const browser = await owner.browser();
  const machine = await newMachine();
  const { report_id: first } = await scout.api.reports.create.mutate(aReport({ title: "Quetzal" }));

  let isCopying = true;
  const copying = debrief(env, ["backup", machine.backup, "--json"]).finally(() => (isCopying = false));
  while (isCopying) await scout.api.reports.create.mutate(aReport());
  const { reports } = JSON.parse((await copying).stdout);
  await scout.api.reports.create.mutate(aReport());
  const [latest] = (await owner.api.reports.list.query()).reports;
  expect(statSync(machine.backup).mode & 0o777).toBe(0o600);

  await debrief(machine.env, ["restore", machine.backup]);
  const { url, ctx } = await serve({ env: machine.env });
  expect([await ctx.db.report.count(), await ctx.db.seriesPoint.count()]).toEqual([reports, reports]);
  await signIn(url, owner.email);
  const { api } = clients(url, { ...browser.headers, origin: url });
  expect((await api.reports.list.query({ search: "quetzal" })).reports).toMatchObject([{ id: first }]);

  // A reader whose cursor is from after the backup misses nothing that is filed from now on.
  const { report_id: next } = await clients(url, bearer(scout.key)).api.reports.create.mutate(aReport());
  expect((await api.reports.list.query({ after: latest?.cursor })).reports).toMatchObject([{ id: next }]);
});

test("restore waits for the server to stop, and keeps what it replaces", async () => {
  const { env, scout, stop } = await team();
  const { backup } = await newMachine();
  await debrief(env, ["backup", backup]);
  await expect(debrief(env, ["backup", backup])).rejects.toThrow("already exists");
  await scout.api.reports.create.mutate(aReport());

  await expect(debrief(env, ["restore", backup])).rejects.toThrow("Stop it, then restore");
  await stop();
  const { replaced } = JSON.parse((await debrief(env, ["restore", backup, "--json"])).stdout);

  expect(await (await serve({ env })).ctx.db.report.count()).toBe(0);
  expect(await (await serve({ env: { DEBRIEF_DATA_DIR: replaced } })).ctx.db.report.count()).toBe(1);
});

test("a damaged or foreign file is refused, and changes nothing", async () => {
  const { env, scout, stop, ctx } = await team();
  const { backup } = await newMachine();
  await scout.api.reports.create.mutate(aReport());
  await debrief(env, ["backup", backup]);
  await stop();
  const store = join(ctx.settings.dataDir, "debrief.db");
  const [before, sound] = [readFileSync(store), readFileSync(backup)];

  for (const [content, cause] of [
    [sound.subarray(0, sound.length / 2), "is damaged"],
    [Buffer.from(sound).fill(7, 20_000, 60_000), "is damaged"],
    ["Not a database at all", "not a backup"],
    [before, "was not made by"],
  ] as const) {
    writeFileSync(backup, content);
    await expect(debrief(env, ["restore", backup])).rejects.toThrow(cause);
  }
  expect(readFileSync(store).equals(before)).toBe(true);
});

test("a second server on the same store is refused", async () => {
  const { env } = await serve();
  await expect(debrief(env, ["serve"])).rejects.toThrow("A Debrief server is using the store");
});
