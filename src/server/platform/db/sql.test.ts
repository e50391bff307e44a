import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "#test/server";
import { sql } from "./sql";

// What code outside the engines relies on. These run on both.

const entry = (target: string, at = new Date(0)) => ({
  at,
  actor: "test",
  action: "test",
  target,
  detail: "{}",
});

test("a time is the same instant through Prisma and raw SQL, in any time zone", async () => {
  vi.stubEnv("TZ", "America/St_Johns");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { db } = (await serve()).ctx;
  const times = ["0001-01-01T00:00:00Z", "1969-12-31T23:59:59.999Z", "2026-03-08T02:30:00.120Z"].map(
    (text) => new Date(text),
  );
  await db.write((tx) =>
    tx.sql.insert(
      "audit_log",
      times.map((at) => entry("raw", at)),
    ),
  );
  await db.auditEntry.createMany({ data: times.map((at) => entry("prisma", at)) });

  const expected = [...times, ...times].map((at) => ({ at }));
  expect(await db.auditEntry.findMany({ select: { at: true }, orderBy: { id: "asc" } })).toEqual(expected);
  const [earliest, latest] = [new Date(-8e15), new Date(8e15)];
  expect(
    await db.sql.all(sql`SELECT at FROM audit_log WHERE at >= ${earliest} AND at < ${latest} ORDER BY id`),
  ).toEqual(expected);
});

test("numbers past 32 bits are compared and summed, and come back as numbers", async () => {
  const { db } = (await serve()).ctx;
  expect(
    await db.sql
      .all(sql`SELECT count(*) AS n, sum(retention_days * ${2 ** 30}) AS total, avg(id * ${0.5}) AS half
      FROM store WHERE id < ${2 ** 40} AND ${db.sql.isIn(sql`id`, [1, 2 ** 40])}`),
  ).toEqual([{ n: 1, total: 90 * 2 ** 30, half: 0.5 }]);
});

test("text sorts by code point, matches in any case, and may be asked for with a NUL", async () => {
  const { db } = (await serve()).ctx;
  const targets = ["Zed", "a-b", "a.c", "a1", "a_a", "ab", "é"];
  await db.auditEntry.createMany({ data: targets.toReversed().map((target) => entry(target)) });

  expect(await db.auditEntry.findMany({ orderBy: { target: "asc" } })).toMatchObject(
    targets.map((target) => ({ target })),
  );
  expect(await db.auditEntry.count({ where: { target: db.containing("zE") } })).toBe(1);
  expect(await db.auditEntry.count({ where: { target: "ab\0" } })).toBe(0);
  for (const values of [[], ["ab\0", "{", '"', "NULL"]])
    expect(await db.sql.all(sql`SELECT id FROM audit_log WHERE ${db.sql.isIn(sql`target`, values)}`)).toEqual(
      [],
    );
});

test("one insert takes any number of rows, and returns them in order", async () => {
  const { db } = (await serve()).ctx;
  const targets = Array.from({ length: 14_000 }, (_, index) => ({ target: String(index) }));
  const rows = targets.map(({ target }) => entry(target));
  expect(await db.write((tx) => tx.sql.insert("audit_log", rows, "RETURNING target"))).toEqual(targets);
});
