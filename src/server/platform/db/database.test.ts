import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { aReport } from "#test/examples";
import { serve, team } from "#test/server";
import { createCaller } from "@/server/api/root";

const person = (id: string) => ({ data: { id, name: id, email: `${id}@example.com` } });

test("a plain query neither sees an open transaction nor goes down with it", async () => {
  const { db } = (await serve()).ctx;
  const effect = vi.fn();
  const progress = new EventEmitter();

  const failing = db.write(async (tx) => {
    await tx.user.create(person("rolled-back"));
    tx.afterCommit(effect);
    progress.emit("written");
    await once(progress, "read");
    throw new Error("Roll back");
  });
  await once(progress, "written");
  const plainWrite = db.prisma.user.create(person("plain")).then(() => "acknowledged");
  const seenMeanwhile = await db.user.findMany();
  progress.emit("read");

  await expect(failing).rejects.toThrow("Roll back");
  expect(await plainWrite).toBe("acknowledged");
  expect(seenMeanwhile).toEqual([]);
  expect(await db.user.findMany()).toMatchObject([{ id: "plain" }]);
  expect(effect).not.toHaveBeenCalled();
});

test("a write that goes around the open transaction fails at once, and delays no other", async () => {
  const { db } = (await serve()).ctx;
  const mistakes = [
    () => db.user.create(person("a")),
    () => db.prisma.$transaction((other) => other.user.create(person("b"))),
    () => db.write((other) => other.user.create(person("c"))),
  ];
  for (const mistake of mistakes) await expect(db.write(mistake)).rejects.toThrow("write through tx");

  await db.write((tx) => tx.user.create(person("right")));
  expect(await db.user.findMany()).toMatchObject([{ id: "right" }]);
});

test("a listener that throws after a commit neither fails the filing nor doubles it", async () => {
  const { ctx, scout } = await team({ env: { DEBRIEF_LOG_LEVEL: "silent" } });
  ctx.events.on("notices", () => {
    throw new Error("A faulty listener");
  });
  const api = createCaller({ ...ctx, actor: await ctx.auth.authenticate(scout.headers) });

  await Promise.all([api.reports.create(aReport()), api.reports.create(aReport())]);
  expect(await ctx.db.report.count()).toBe(2);
});

test("write transactions take turns, so none loses another's update", async () => {
  const { db } = (await serve()).ctx;
  const increment = () =>
    db.write(async (tx) => {
      const { retention_days } = await tx.store.findFirstOrThrow();
      await sleep(1);
      await tx.store.updateMany({ data: { retention_days: retention_days + 1 } });
    });

  await Promise.all(Array.from({ length: 30 }, increment));
  expect(await db.store.findFirstOrThrow()).toMatchObject({ retention_days: 120 });
});
