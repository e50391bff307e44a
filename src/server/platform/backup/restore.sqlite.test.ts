import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { aReport } from "#test/examples";
import { at, readOn } from "#test/instances";
import { debrief } from "#test/process";
import { ask, repliesOf } from "#test/questions";
import { teamToRevokeFrom } from "#test/revocations";
import { serve, team } from "#test/server";
import { freshStore } from "#test/store";
import { readSecret, storeFile } from "@/server/platform/data-dir";
import { backUp, countReports, withConnection } from "./backup";
import { restore } from "./restore";

const disk = vi.hoisted(() => ({ stepsBeforeFault: Infinity }));

// The real file system, except that it flushes as Windows does, and can fail at a chosen step.
vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  const fallible =
    (step: (...args: never[]) => unknown) =>
    (...args: never[]) => {
      if (disk.stepsBeforeFault-- === 0) throw new Error("The disk failed.");
      return step(...args);
    };
  function fsyncSync(descriptor: number) {
    const stats = real.fstatSync(descriptor);
    // Changes nothing, and throws unless the file is open for writing.
    if (stats.isFile()) real.ftruncateSync(descriptor, stats.size);
    real.fsyncSync(descriptor);
  }
  const { copyFileSync, linkSync, renameSync, writeFileSync } = real;
  const steps = Object.entries({ copyFileSync, linkSync, renameSync, writeFileSync, fsyncSync });
  return { ...real, ...Object.fromEntries(steps.map(([name, step]) => [name, fallible(step)])) };
});

async function backupOf({ env }: { env: Record<string, string> }) {
  const { dataDir, remove } = await freshStore();
  onTestFinished(remove);
  backUp(env.DEBRIEF_DATA_DIR, join(dataDir, "backup"));
  return join(dataDir, "backup");
}

test("what was revoked after a backup stays revoked, through a restore of the wrong backup too", async () => {
  const server = await teamToRevokeFrom();
  const { env, owner, leakedKey } = server;
  const older = await backupOf(server);
  await owner.api.agents.createKey.mutate({ name: "scout" });
  const newer = await backupOf(server);
  await server.revoke();
  await server.stop();

  for (const backup of [older, newer]) {
    const { stdout } = await debrief(env, ["restore", backup]);
    expect(stdout).toContain(`${leakedKey}: ended`);
    expect(stdout).toContain("member leaver@example.com: deactivated");
    const restored = await serve({ env });
    await server.expectRevoked(restored);
    await restored.stop();
  }
});

test("public links that were turned off after a backup stay off, and stay ended", async () => {
  const server = await team();
  const { env, admin } = server;
  await admin.api.links.createWall.mutate();
  const backup = await backupOf(server);
  await admin.api.links.allow.mutate({ allowed: false });
  await server.stop();

  await restore(env.DEBRIEF_DATA_DIR, backup);
  const { api } = at(await serve({ env }), admin);
  expect(await api.links.list.query()).toMatchObject({ links: [], allowed: false });
});

test("an approval that the agent was given after a backup does not come back as new", async () => {
  const server = await team();
  const { env, owner, scout } = server;
  await owner.api.questions.answer.mutate({ id: await ask(scout), option: "Approve" });
  const backup = await backupOf(server);
  expect(await repliesOf(scout)).toMatchObject([{ first_given_at: null }]);
  await server.stop();

  await restore(env.DEBRIEF_DATA_DIR, backup);
  const replies = await repliesOf(at(await serve({ env }), scout));
  expect(replies).toMatchObject([{ option: "Approve", first_given_at: expect.any(String) }]);
});

test.for(["missing", "damaged", "another team's"])(
  "where the replaced store is %s, all access is listed",
  async (state) => {
    const server = await teamToRevokeFrom();
    const backup = await backupOf(server);
    const { env, stop } = await team();
    await stop();
    if (state === "missing") fs.rmSync(storeFile(env.DEBRIEF_DATA_DIR));
    if (state === "damaged") fs.writeFileSync(storeFile(env.DEBRIEF_DATA_DIR), "Not a database at all");

    const { revoked, live } = await restore(env.DEBRIEF_DATA_DIR, backup);
    expect(revoked).toEqual([]);
    expect(live).toEqual(
      expect.arrayContaining([
        server.leakedKey,
        "admin demoted@example.com",
        "share of scout with colleague@example.com",
        "agent open of owner@example.com, shared with everyone, reading other agents",
      ]),
    );
    expect((await at(await serve({ env }), server.scout).rest("GET", "/reports")).status).toBe(200);
  },
);

test("an earlier replaced store is not taken for the whole story when the last one is lost", async () => {
  const server = await team();
  const dataDir = server.env.DEBRIEF_DATA_DIR;
  const backup = await backupOf(server);
  await server.stop();
  expect(await restore(dataDir, backup)).toMatchObject({ revoked: [], live: null });
  fs.rmSync(storeFile(dataDir));
  expect((await restore(dataDir, backup)).live).toContain("member owner@example.com");
});

test("a second restore of one backup reuses no cursor of the first", async () => {
  const server = await team();
  const backup = await backupOf(server);
  await server.stop();
  let after = "0";
  for (let round = 0; round < 2; round++) {
    await restore(server.env.DEBRIEF_DATA_DIR, backup);
    const restored = await serve({ env: server.env });
    const { report_id } = await at(restored, server.scout).api.reports.create.mutate(aReport());
    const read = await readOn(at(restored, server.owner), after);
    expect(read.ids).toEqual([report_id]);
    after = read.after;
    await restored.stop();
  }
});

test("a restore that fails at any step leaves the store as it was", async () => {
  const backup = await backupOf(await team());
  // A copy of a running server's files, as a crash leaves them: the report is only in the write-ahead log.
  const { env, scout } = await team();
  await scout.api.reports.create.mutate(aReport());
  const { dataDir, remove } = await freshStore();
  onTestFinished(remove);
  fs.cpSync(env.DEBRIEF_DATA_DIR, dataDir, { recursive: true });
  const state = () => ({
    reports: withConnection(storeFile(dataDir), { readonly: true }, countReports),
    secret: readSecret(dataDir),
    files: fs.readdirSync(dataDir),
  });
  const before = state();

  let step = 0;
  for (; ; step++) {
    disk.stepsBeforeFault = step;
    const outcome = await restore(dataDir, backup).catch((error) => error.message);
    disk.stepsBeforeFault = Infinity;
    if (outcome !== "The disk failed.") break;
    expect(state(), `step ${step}`).toEqual(before);
  }
  expect(step).toBeGreaterThan(8);
  expect([before.reports, state().reports]).toEqual([1, 0]);
});
