import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { clients, PASSWORD } from "#test/clients";
import { aReport } from "#test/examples";
import { at, ownCluster, PATIENTLY, readOn, twoInstances } from "#test/instances";
import { spawnServer } from "#test/process";
import { team } from "#test/server";
import { queryPostgres } from "#test/store";
import { outageOf } from "@/server/platform/db/outage";

const LISTENERS =
  "FROM pg_stat_activity WHERE application_name = 'debrief events' AND datname = current_database()";

test("killing an instance under load loses no acknowledged report, and viewers catch up on another", async () => {
  const { env, owner, scout } = await team({ env: { DEBRIEF_RATE_LIMIT: "0" } });
  const toRemove = await spawnServer(env);
  onTestFinished(() => toRemove.stop("SIGKILL"));
  const viewers = [await at(toRemove, owner).listen(), await owner.listen()];

  const acknowledged: string[] = [];
  const writers = Promise.allSettled(
    Array.from({ length: 16 }, async () => {
      for (;;) acknowledged.push((await at(toRemove, scout).api.reports.create.mutate(aReport())).report_id);
    }),
  );
  await expect.poll(() => acknowledged.length, PATIENTLY).toBeGreaterThan(50);
  const early = await readOn(at(toRemove, owner), "0", 1);
  await expect.poll(() => acknowledged.length, PATIENTLY).toBeGreaterThan(300);
  await toRemove.stop("SIGKILL");
  await writers;

  // The survivor's viewers are cut off too: the last commit may never have been announced.
  await expect.poll(() => viewers.map(({ socket }) => socket.connected), PATIENTLY).toEqual([false, false]);
  const rest = await readOn(owner, early.after);
  expect([...early.ids, ...rest.ids]).toEqual(expect.arrayContaining(acknowledged));
  expect((await scout.rest("POST", "/reports", aReport())).status).toBe(201);
}, 120_000);

test.for(["fast", "immediate"] as const)(
  "after PostgreSQL stops (%s) callers get 503, then all recovers",
  { timeout: 120_000 },
  async (mode) => {
    const cluster = await ownCluster();
    const { first, second, owner, scout, anonymous } = await twoInstances({
      env: { DEBRIEF_DATABASE_URL: cluster.url, DEBRIEF_LOG_LEVEL: "silent" },
    });
    const { report_id: before } = await scout.api.reports.create.mutate(aReport());
    const browser = clients(second.url, { ...(await owner.browser()).headers, origin: second.url });
    const { socket } = await at(second, owner).listen();
    const areBack = Promise.all([first, second].map(({ ctx }) => once(ctx.events, "eventsMissed")));

    const interrupted = first.ctx.db.write(async (tx) => {
      await tx.store.updateMany({ data: { retention_days: 1 } });
      cluster.stop(mode);
    });
    await expect(interrupted).rejects.toSatisfy(outageOf);
    for (const answer of [
      await scout.rest("POST", "/reports", aReport()),
      await owner.rest("GET", "/reports"),
      await browser.rest("GET", "/agents"),
      await anonymous.rest("GET", "/health"),
      await anonymous.rest(
        "POST",
        "/auth/sign-in/email",
        { email: owner.email, password: PASSWORD },
        { origin: first.url },
      ),
    ]) {
      expect(answer).toMatchObject({
        status: 503,
        body: { message: expect.stringContaining("cannot be reached") },
      });
      expect(answer.headers.get("retry-after")).toBe("5");
    }

    cluster.start();
    await areBack;
    await expect.poll(() => socket.connected, PATIENTLY).toBe(false);
    const { heard } = await at(second, owner).listen();
    const { report_id: after } = await scout.api.reports.create.mutate(aReport());
    await expect.poll(() => heard, PATIENTLY).toMatchObject([{ event: "agent_report", report_id: after }]);
    expect((await readOn(browser)).ids).toEqual([before, after]);
    expect(await first.ctx.db.store.findFirstOrThrow()).toMatchObject({ retention_days: 90 });
  },
);

test("when one instance loses its listening connection, both know that events may have been missed", async () => {
  const { first, second, databaseUrl } = await twoInstances({ env: { DEBRIEF_LOG_LEVEL: "silent" } });
  const missed = [first, second].map(({ ctx }) => {
    const listener = vi.fn();
    ctx.events.on("eventsMissed", listener);
    return listener;
  });

  await queryPostgres(databaseUrl, `SELECT pg_terminate_backend(max(pid)) ${LISTENERS}`);
  await expect.poll(() => missed.map(({ mock }) => mock.calls.length > 0), PATIENTLY).toEqual([true, true]);
});

test("an instance that stops in good order disturbs no viewer of another", async () => {
  const { second, owner, scout } = await twoInstances();
  const { socket, heard } = await owner.listen();
  const { report_id } = await at(second, scout).api.reports.create.mutate(aReport());
  await second.stop();

  // Time for a false alarm to be raised. A slow machine can only make this check weaker, never fail it.
  await sleep(2500);
  await expect.poll(() => heard, PATIENTLY).toMatchObject([{ event: "agent_report", report_id }]);
  expect(socket.connected).toBe(true);
});

test("an instance that freezes in the middle of a write loses the lock to the others", async () => {
  const { first, second, scout } = await twoInstances();
  let filing: Promise<{ status: number }> | undefined;
  const frozen = first.ctx.db.write(async (tx) => {
    await tx.store.updateMany({ data: { retention_days: 1 } });
    await (filing = at(second, scout).rest("POST", "/reports", aReport()));
  });

  await expect(frozen).rejects.toSatisfy(outageOf);
  expect(await filing).toMatchObject({ status: 201 });
  expect(await first.ctx.db.store.findFirstOrThrow()).toMatchObject({ retention_days: 90 });
});
