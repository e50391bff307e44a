import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { serve } from "#test/server";

const person = (id: string) => ({ data: { id, name: id, email: `${id}@example.com` } });

test("a plain query neither sees an open transaction nor goes down with it", async () => {
  const { db } = (await serve()).ctx;
  const effect = vi.fn();
  let seenMeanwhile;
  let plainWrite;

  const doomed = db.write(async (tx) => {
    await tx.user.create(person("doomed"));
    tx.afterCommit(effect);
    seenMeanwhile = await db.user.findMany();
    plainWrite = db.user.create(person("plain")).then(() => "acknowledged");
    await sleep(50);
    throw new Error("Roll back");
  });

  await expect(doomed).rejects.toThrow("Roll back");
  expect(await plainWrite).toBe("acknowledged");
  expect(seenMeanwhile).toEqual([]);
  expect(await db.user.findMany()).toMatchObject([{ id: "plain" }]);
  expect(effect).not.toHaveBeenCalled();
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
