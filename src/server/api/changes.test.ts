import { expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { day, file } from "#test/series";
import { team } from "#test/server";

const leads = (...names: string[]) => names.map((company) => ({ company, score: company.length }));

test("a report is compared with the one before, or with any other of its series", async () => {
  const { owner, scout } = await team();
  const first = await file(scout, { errors: 1, leads: leads("Alder") });
  const second = await file(scout, { errors: 3, leads: leads("Alder", "Birch") });
  const third = await file(scout, { errors: 7, leads: leads("Birch", "Cedar") });

  expect((await owner.rest("GET", `/reports/${third}/changes`)).body).toMatchObject({
    previous_id: second,
    summary: "1 new lead, 1 gone; errors 3 → 7",
    metrics: [{ label: "Errors", before: 3, after: 7 }],
    tables: [{ block: "leads", added: 1, removed: 1, changed: 0, removed_rows: [{ row: ["Alder", 5] }] }],
  });
  const { body } = await owner.rest("GET", `/reports/${third}/changes?against=${first}`);
  expect([body.previous_id, body.metrics[0].before]).toEqual([first, 1]);
  expect(await owner.api.changes.get.query({ id: first })).toMatchObject({ previous_id: null, tables: [] });
});

test("a report of another series is refused, and one that the caller may not read is missing", async () => {
  const { owner, colleague, scout, agent } = await team();
  const id = await file(scout, { errors: 1 });
  const elsewhere = await file(scout, { errors: 2 }, { subject: "eu" });
  const hidden = await file(await agent("private", colleague), { errors: 3 });

  expect((await owner.rest("GET", `/reports/${id}/changes?against=${elsewhere}`)).status).toBe(400);
  expect((await owner.rest("GET", `/reports/${id}/changes?against=${hidden}`)).status).toBe(404);
});

test("a backfill lands in its place, and a correction is compared with the period before", async () => {
  const { owner, scout } = await team({ clock: stoppedClock() });
  const monday = await file(scout, { errors: 1 }, day(21));
  const mistake = await file(scout, { errors: 900 }, day(23));
  const backfill = await file(scout, { errors: 2 }, day(22));
  const correction = await file(scout, { errors: 9 }, day(23));

  const previousOf = async (id: string) => (await owner.api.changes.get.query({ id })).previous_id;
  expect([await previousOf(backfill), await previousOf(correction)]).toEqual([monday, backfill]);
  expect(await owner.api.changes.place.query({ id: mistake })).toMatchObject({
    previous: { id: backfill },
    next: { id: correction },
    corrected_by_next: true,
    sparks: [{ label: "Errors", values: [1, 2, 900] }],
  });
  expect(await owner.api.changes.place.query({ id: correction })).toMatchObject({
    next: null,
    corrects_previous: true,
    sparks: [{ values: [1, 2, 9] }],
  });
});

test("a deleted report leaves comparisons", async () => {
  const { owner, scout } = await team();
  const [first, second, third] = [
    await file(scout, { n: 1 }),
    await file(scout, { n: 2 }),
    await file(scout, { n: 3 }),
  ];
  await owner.api.reports.delete.mutate({ id: second });
  expect((await owner.api.changes.get.query({ id: third })).previous_id).toBe(first);
});

test("get_report tells what changed in two large tables, within a result's limit", async () => {
  const { scout } = await team();
  const rows = (from: number, note: string) =>
    Array.from({ length: 20_000 }, (_, n) => ({ name: `host ${from + n}`, load: note }));
  const previous = await file(scout, { hosts: rows(0, "low") });
  const report_id = await file(scout, { hosts: rows(10, "high") });

  const { text, body } = await scout.tool("get_report", { report_id });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(40_000);
  expect(body.changes).toMatchObject({
    previous_id: previous,
    summary: "10 new hosts, 10 gone, 19,990 changed",
  });
  expect(body.changes.tables[0].changed_rows[0]).toEqual({
    row: { name: "host 10", load: "high" },
    before: { load: "low" },
  });
});

test("against a report that shares no row, rows are gone if they carried over in between", async () => {
  const { owner, scout } = await team();
  const against = await file(scout, { leads: leads("Alder", "Birch", "Cedar", "Dog") });
  await file(scout, { leads: leads("Cedar", "Dog", "Elm") });
  const id = await file(scout, { leads: leads("Elm", "Fir", "Gum") });
  expect((await owner.api.changes.get.query({ id, against })).summary).toBe("3 new leads, 4 gone");
});
