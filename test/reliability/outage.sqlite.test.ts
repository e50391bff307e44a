import { execFileSync } from "node:child_process";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import type { Clients } from "#test/clients";
import { aReport } from "#test/examples";
import { spawnServer } from "#test/process";
import { team } from "#test/server";
import { freshStore } from "#test/store";
import { sql } from "@/server/platform/db/sql";
import { checkWrites } from "@/server/services/storage/check-writes";
import { assertConsistent } from "./consistency";
import { launch } from "./rig";

const refused = aReport({ idempotency_key: "refused", payload: { notes: "needs room ".repeat(5000) } });

const healthOf = async (caller: Clients) => (await caller.rest("GET", "/health")).body;

async function expectFilingRefused(agent: Clients, cause: string) {
  const [rest, batch, trpc, mcp] = await Promise.all([
    agent.rest("POST", "/reports", refused),
    agent.rest("POST", "/reports/batch", { reports: [refused] }),
    agent.rest("POST", "/trpc/reports.create", refused),
    agent.tool("report", refused),
  ]);
  for (const { status, headers, text } of [rest, batch, trpc]) {
    expect([status, headers.get("retry-after"), text]).toEqual([503, "5", expect.stringContaining(cause)]);
  }
  expect(mcp).toMatchObject({ isError: true, body: { code: "SERVICE_UNAVAILABLE" } });
  expect(await healthOf(agent)).toMatchObject({ writable: false, write_error: expect.any(String) });
}

async function expectReadsServed(reader: Clients, id: string) {
  for (const path of ["/health", "/overview", "/attention", `/reports/${id}/view`]) {
    expect((await reader.rest("GET", path)).status, path).toBe(200);
  }
  expect((await reader.api.reports.list.query({ search: "report" })).reports).toMatchObject([{ id }]);
}

/** `begin` brings the fault about, and returns the way to end it. */
async function rideOut(cause: string, begin: (rig: Awaited<ReturnType<typeof launch>>) => () => unknown) {
  const rig = await launch(1);
  onTestFinished(rig.discard);
  const [agent, admin] = [rig.agent(0), rig.admin()];
  const { report_id: id } = await agent.api.reports.create.mutate(aReport());

  const end = begin(rig);
  const [, deletion, pin] = await Promise.all([
    expectFilingRefused(agent, cause),
    admin.rest("DELETE", `/reports/${id}`),
    admin.rest("PUT", `/reports/${id}/pin`, { pinned: true }),
  ]);
  expect([deletion.status, pin.status]).toEqual([503, 503]);
  await expectReadsServed(admin, id);

  end();
  // 201 and not 200: nothing of the refused tries was kept.
  expect((await agent.rest("POST", "/reports", refused)).status).toBe(201);
  await rig.server.stop("SIGKILL");
  expect(rig.count("agent_reports WHERE NOT pinned")).toBe(2);
  assertConsistent(rig);
}

test("while another program locks the store, writes get 503 and reads go on", { timeout: 300_000 }, () =>
  rideOut("locked by another program", ({ file }) => {
    const other = new Sqlite(file, { timeout: 60_000 }).exec("BEGIN IMMEDIATE");
    return () => other.close();
  }),
);

test.runIf(process.platform === "linux")(
  "while the disk takes no more, writes get 503 and reads go on",
  { timeout: 300_000 },
  () =>
    rideOut("disk is full or failing", ({ server, bytes }) => {
      const limit = (size: number | string) =>
        execFileSync("prlimit", ["--pid", String(server.child.pid), `--fsize=${size}:`]);
      // Room for part of a page, so that each commit is torn.
      limit(bytes().log + 1000);
      return () => limit("unlimited");
    }),
);

test("a store that cannot grow says so", async () => {
  const { ctx, scout, owner } = await team({ env: { DEBRIEF_LOG_LEVEL: "silent" } });
  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  const browser = await owner.browser();

  await ctx.db.write((tx) => tx.sql.all(sql`PRAGMA max_page_count = 1`));
  await expectFilingRefused(scout, "disk is full, so");
  await expectReadsServed(browser, id);

  // A write that needs no new room is no sign that the outage is over.
  await owner.api.reports.pin.mutate({ id, pinned: true });
  await expect(checkWrites(ctx)).rejects.toThrow();
  expect(await healthOf(scout)).toMatchObject({ write_error: "The server's disk is full" });

  await ctx.db.write((tx) => tx.sql.all(sql`PRAGMA max_page_count = 1000000`));
  await checkWrites(ctx);
  expect(await healthOf(scout)).toMatchObject({ status: "ok", writable: true, write_error: null });
  expect((await scout.rest("POST", "/reports", refused)).status).toBe(201);
});

test("the server goes on when the reader of its log has gone", { timeout: 120_000 }, async () => {
  const { env, remove } = await freshStore();
  const throwOnSignal = "data:text/javascript,process.on('SIGUSR2', () => { throw new Error('Uncaught'); })";
  const server = await spawnServer(env, [
    process.execPath,
    "--import",
    throwOnSignal,
    "bin/debrief.js",
    "serve",
  ]);
  onTestFinished(() => server.stop("SIGKILL").then(remove));

  server.child.stdout.destroy();
  server.child.stderr.destroy();
  for (let round = 0; round < 5; round++) {
    server.child.kill("SIGUSR2");
    expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
  }
});
