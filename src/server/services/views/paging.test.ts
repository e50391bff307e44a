import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import type { Json } from "@/core/json/value";

const many = <Item>(length: number, item: (at: number) => Item) =>
  Array.from({ length }, (_, at) => item(at));

async function filed(payload: Json, report_type = "team.notes") {
  const { scout, owner } = await team();
  const { report_id: id } = await scout.api.reports.create.mutate(aReport({ payload, report_type }));
  const get = (path: string) => scout.rest("GET", `/reports/${id}/${path}`);
  return { id, scout, owner, get, rows: async (query: string) => (await get(`rows?${query}`)).body };
}

test("a large table is paged, sorted and filtered over all of its rows", async () => {
  const deals = many(5000, (at) => ({
    name: at === 4321 ? "Café Müller" : `Company ${at}`,
    size: at === 7 ? null : `$${at.toLocaleString("en")}`,
  }));
  const { get, rows } = await filed({ deals });

  const [table] = (await get("view")).body.blocks;
  expect(table).toMatchObject({ id: "deals", row_count: 5000 });
  expect(table.rows).toHaveLength(100);
  expect(await rows("block=deals&offset=4999")).toEqual({
    rows: [["Company 4999", "$4,999"]],
    total: 5000,
    indexes: [4999],
    totals: [{ column: 1, value: (4999 * 5000) / 2 - 7, unit: "$" }],
  });
  expect((await rows("block=deals&sort=1&order=desc&limit=2")).indexes).toEqual([4999, 4998]);
  expect((await rows("block=deals&sort=1&order=desc&offset=4998")).indexes).toEqual([0, 7]);
  expect((await rows("block=deals&sort=1&order=asc&offset=4998")).indexes).toEqual([4999, 7]);
  expect(await rows("block=deals&search=MULLER+cafe")).toMatchObject({ total: 1, indexes: [4321] });
  expect(await rows("block=deals&search=company+499&sort=1&order=desc&limit=1")).toMatchObject({
    total: 15,
    indexes: [4999],
  });
  expect(await rows("block=deals&offset=9000")).toMatchObject({ rows: [], total: 5000 });
});

test("a timeline is paged newest first", async () => {
  const { rows } = await filed({
    events: many(3000, (at) => ({ ts: 1_798_000_000 + at, label: `Event ${at}` })),
  });
  expect(await rows("block=events&offset=2999")).toMatchObject({ rows: [{ label: "Event 0" }], total: 3000 });
});

test("the parts of long markdown join to the whole", async () => {
  const markdown = many(3000, (at) => `Paragraph ${at} of a long brief.`).join("\n\n");
  const { get, rows } = await filed({ markdown });
  const [block] = (await get("view")).body.blocks;
  const parts = (await rows("block=markdown")).rows;
  expect(block).toMatchObject({ text: parts[0], part_count: parts.length });
  expect(parts.join("")).toBe(markdown);
});

test("a JSON tree opens a node at a time, down to the pieces of a long string", async () => {
  const log = "😀 x".repeat(5000);
  const { get, rows } = await filed({ queue: many(500, (at) => ({ at })), log }, "custom.state");
  const [tree] = (await get("view")).body.blocks;
  expect(tree.children[0]).toEqual({ key: "queue", type: "array", size: 500 });
  expect((await rows('block=json&path=["queue"]&offset=499')).rows).toEqual([
    { key: 499, type: "object", size: 1, value: { at: 499 } },
  ]);
  const pieces = (await rows('block=$raw&path=["log"]')).rows.map(({ value }: { value: string }) => value);
  expect(pieces.join("")).toBe(log);
  expect(pieces.every((piece: string) => piece.isWellFormed())).toBe(true);
  expect((await get('rows?block=json&path=["constructor"]')).status).toBe(404);
});

test("a request that cannot be answered says why", async () => {
  const { get } = await filed({ errors: 1, leads: [{ name: "Alder" }] });
  expect(await get("rows?block=deals")).toMatchObject({
    status: 404,
    text: expect.stringContaining("leads"),
  });
  expect(await get("rows?block=leads&sort=1")).toMatchObject({
    status: 400,
    text: expect.stringContaining("sort"),
  });
  expect(await get("rows?block=kpi&sort=0")).toMatchObject({
    status: 400,
    text: expect.stringContaining("sort"),
  });
  expect(await get("rows?block=$raw&path=leads")).toMatchObject({
    status: 400,
    text: expect.stringContaining("JSON list"),
  });
});

test("a deleted report is gone, though it was being paged", async () => {
  const { id, owner, get } = await filed(many(9000, (at) => ({ at })));
  expect((await get("rows")).status).toBe(200);
  await owner.api.reports.delete.mutate({ id });
  expect((await get("rows")).status).toBe(404);
});
