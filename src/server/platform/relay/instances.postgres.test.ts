import { expect, onTestFinished, test } from "vitest";
import { clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { aReport } from "#test/examples";
import { at, PATIENTLY, readOn, twoInstances } from "#test/instances";
import { startReceiver } from "#test/receiver";
import { serve } from "#test/server";
import { freshDatabase, queryPostgres } from "#test/store";
import { DAY, HOUR } from "@/core/time";
import { pendingMigrations } from "@/server/platform/db/migrations";
import { openDueItems } from "@/server/services/attention/sweep";
import { sweep } from "@/server/services/retention/sweep";
import { deliverDue } from "@/server/services/webhooks/deliver";

const filed = (heard: { event: string; report_id?: string }[]) =>
  heard.filter(({ event }) => event === "agent_report").map(({ report_id }) => report_id);

test("instances that start together migrate once, and agree on the secret", async () => {
  const { url, remove } = await freshDatabase();
  onTestFinished(remove);
  const instances = await Promise.all([1, 2, 3].map(() => serve({ env: { DEBRIEF_DATABASE_URL: url } })));

  expect(
    await queryPostgres(url, "SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1"),
  ).toEqual(pendingMigrations("prisma/postgres/migrations", []).map(({ name }) => ({ name })));
  expect(new Set(instances.map(({ ctx }) => ctx.secret)).size).toBe(1);
});

test("viewers on both instances hear each report once and in order, if they may read it", async () => {
  const { second, owner, colleague, scout } = await twoInstances();
  const [near, far, outsider] = await Promise.all(
    [owner, at(second, owner), at(second, colleague)].map((viewer) => viewer.listen()),
  );

  // Far more than one notification holds, in characters of several bytes.
  const reports = Array.from({ length: 300 }, () => aReport({ title: "週報🙂".repeat(70) }));
  const { receipts } = await scout.api.reports.createMany.mutate({ reports });
  const ids = receipts.map((receipt) => receipt.report_id);
  await owner.api.reports.delete.mutate({ id: ids[0] });

  for (const { heard } of [near, far]) {
    await expect
      .poll(() => heard, PATIENTLY)
      .toContainEqual(expect.objectContaining({ event: "agent_report_deleted" }));
    expect(filed(heard)).toEqual(ids);
    expect(heard[0]).toMatchObject({ title: reports[0].title });
  }
  expect(filed(outsider.heard)).toEqual([]);
});

test("a sign-in holds on every instance, and lost access is lost on all", async () => {
  const { second, owner, colleague, scout } = await twoInstances();
  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  await owner.rest("POST", "/agents/scout/shares", { email: colleague.email });
  const browser = clients(second.url, { ...(await colleague.browser()).headers, origin: second.url });
  const read = async () => (await browser.rest("GET", `/reports/${id}`)).status;
  expect(await read()).toBe(200);
  const { socket } = await at(second, scout).listen();

  await owner.rest("DELETE", `/agents/scout/shares/${colleague.email}`);
  await expect.poll(read, PATIENTLY).toBe(404);

  const { keys } = (await owner.rest("GET", "/agents/scout/keys")).body;
  await owner.rest("DELETE", `/agents/scout/keys/${keys[0].id}`);
  await expect.poll(() => socket.connected, PATIENTLY).toBe(false);
  expect((await at(second, scout).rest("POST", "/reports", aReport())).status).toBe(401);
});

test("an idempotency key that races to both instances files one report", async () => {
  const { first, second, owner, scout } = await twoInstances();
  for (const idempotency_key of ["a", "b", "c", "d", "e"]) {
    const answers = await Promise.all(
      [first, second, first, second].map((instance) =>
        at(instance, scout).rest("POST", "/reports", aReport({ idempotency_key })),
      ),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 201]);
  }
  expect((await readOn(owner)).ids).toHaveLength(5);
});

test("an agent has one rate limit, and a refusal on one instance costs nothing on the other", async () => {
  const { first, second, scout } = await twoInstances({ env: { DEBRIEF_RATE_LIMIT: "10" } });
  const file = async (instance: typeof second, count: number) =>
    (await at(instance, scout).rest("POST", "/reports/batch", { reports: Array(count).fill(aReport()) }))
      .status;

  expect([await file(first, 6), await file(second, 5), await file(first, 3)]).toEqual([201, 429, 201]);
  expect([await file(second, 1), await file(second, 1), await file(first, 1)]).toEqual([201, 429, 429]);
});

test("a reader that follows an after cursor misses nothing while both instances write", async () => {
  const { first, second, owner, scout } = await twoInstances();
  const acknowledged: string[] = [];
  let isWriting = true;
  const writers = Promise.all(
    [first, second, first, second, first, second].map(async (instance, writer) => {
      // Commits of unlike length, so that a later one could overtake an earlier.
      const reports = Array(writer % 2 ? 1 : 20).fill(aReport());
      for (let round = 0; round < 15; round++) {
        const { receipts } = await at(instance, scout).api.reports.createMany.mutate({ reports });
        acknowledged.push(...receipts.map((receipt) => receipt.report_id));
      }
    }),
  ).finally(() => (isWriting = false));

  const seen: string[] = [];
  for (let after = "0", isLast = false; !isLast;) {
    isLast = !isWriting;
    const read = await readOn(at(second, owner), after);
    seen.push(...read.ids);
    after = read.after;
  }
  await writers;
  expect(seen.sort()).toEqual(acknowledged.sort());
});

test("writers take turns across instances, and may read while many wait", async () => {
  const { first, second } = await twoInstances();
  const increment = ({ ctx: { db } }: typeof second) =>
    db.write(async (tx) => {
      const { retention_days } = await db.store.findFirstOrThrow();
      await tx.store.updateMany({ data: { retention_days: retention_days + 1 } });
    });

  await Promise.all(Array.from({ length: 60 }, (_, index) => increment(index % 2 ? first : second)));
  expect(await first.ctx.db.store.findFirstOrThrow()).toMatchObject({ retention_days: 150 });
});

test("instances that sweep together remove each report once", async () => {
  const clock = stoppedClock();
  const { first, second, scout } = await twoInstances({ clock, env: { DEBRIEF_RETENTION_DAYS: "1" } });
  await scout.api.reports.createMany.mutate({ reports: Array(500).fill(aReport()) });
  clock.advance(2 * DAY);

  const [here, there] = await Promise.all([sweep(first.ctx), sweep(second.ctx)]);
  expect(here + there).toBe(500);
  expect(await first.ctx.db.report.count()).toBe(0);
});

test("an item opens once and each webhook delivery is sent once, though both instances look", async () => {
  const clock = stoppedClock();
  const { first, second, owner, scout } = await twoInstances({
    clock,
    env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" },
  });
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const { id } = await owner.api.webhooks.create.mutate({ url: receiver.url });
  const reports = Array.from({ length: 20 }, (_, index) => aReport({ subject: `region ${index}` }));
  for (const instance of [first, second, first, second, first]) {
    clock.advance(HOUR);
    await at(instance, scout).api.reports.createMany.mutate({ reports });
  }

  clock.advance(3 * HOUR);
  await Promise.all([first, second].map(({ ctx }) => openDueItems(ctx)));
  await Promise.all([first, second].map(({ ctx }) => deliverDue(ctx, id, new AbortController().signal)));
  await expect
    .poll(() => first.ctx.db.webhookDelivery.count({ where: { status: "pending" } }), PATIENTLY)
    .toBe(0);

  const { items } = await owner.api.attention.list.query({});
  expect(items).toHaveLength(20);
  expect(
    receiver
      .events()
      .map(({ data }) => data.id)
      .sort(),
  ).toEqual(items.map((item) => item.id).sort());
});
