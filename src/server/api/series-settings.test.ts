import { expect, test } from "vitest";
import { file, seriesIdOf } from "#test/series";
import { team } from "#test/server";

const bill = (cost: number, shard = 20261) => ({
  shard,
  cost,
  api: { success: cost / 10_000 },
  services: [
    { name: "EC2", arn: "a-1", spend: cost - 100 },
    { name: "S3", arn: "a-2", spend: 100 },
  ],
});

async function twoBills() {
  const server = await team();
  const first = await file(server.scout, bill(1250));
  const second = await file(server.scout, bill(1500, 20262));
  const id = await seriesIdOf(server.owner, first);
  const get = async (path: string) => (await server.owner.rest("GET", path)).body;
  const set = (change: object) => server.owner.rest("PATCH", `/series/${id}/settings`, change);
  const addRule = (rule: object) => server.owner.rest("POST", `/series/${id}/rules`, rule);
  const messages = async () => (await get("/attention")).items.map((item) => item.message).join("\n");
  return { ...server, first, second, id, get, set, addRule, messages };
}

test("what an owner says once holds for past reports, wherever their numbers are shown, until it is undone", async () => {
  const { owner, first, second, id, get, set } = await twoBills();
  const before = await get(`/reports/${first}/view`);
  const { status } = await set({
    numbers: [
      { metric: "cost", unit: "USD cents", good: "down" },
      { metric: "api.success", unit: "fraction", leads: true },
      { metric: "shard", is_measure: false },
      { metric: "spend", block: "services", unit: "USD cents", good: "down" },
    ],
  });
  expect(status).toBe(200);

  const { blocks } = await get(`/reports/${first}/view`);
  expect(blocks.flatMap((block) => block.tiles ?? [])).toMatchObject([
    { value: "20261", unit: null },
    { value: 1250, unit: "USD cents" },
    { value: 0.125, unit: "fraction" },
  ]);
  expect(blocks.at(-1).totals).toEqual([{ column: 2, value: 1250, unit: "USD cents" }]);
  const markdown = Buffer.from(
    (await owner.api.views.export.query({ id: first, format: "md" })).base64,
    "base64",
  ).toString();
  for (const text of ["12.50", "12.5%", "Spend (USD cents)"]) expect(markdown).toContain(text);

  const changes = await get(`/reports/${second}/changes`);
  expect(changes.metrics).toMatchObject([{ unit: "USD cents", good: "down" }, { unit: "fraction" }]);
  expect(changes.summary).toMatch(/\$1[12]\.50 → \$1[45]\.00/);
  expect((await get(`/series/${id}/row?row=EC2`)).columns.at(-1).unit).toBe("USD cents");
  expect((await get(`/series/${id}/rows`)).columns.at(-1).unit).toBe("USD cents");
  expect((await get("/reports")).reports[1].preview.tiles.map(({ unit }) => unit)).toEqual([
    null,
    "USD cents",
    "fraction",
  ]);
  expect((await get("/series")).series[0].sparks[0]).toMatchObject({ field: "api.success", leads: true });
  expect((await get(`/series/${id}/trend`)).metrics.map(({ field, unit }) => [field, unit])).toEqual([
    ["cost", "USD cents"],
    ["api.success", "fraction"],
    ["services", null],
  ]);
  expect((await get(`/series/${id}/trend?row=EC2`)).metrics).toMatchObject([
    { unit: "USD cents", good: "down" },
  ]);
  expect((await get("/totals?metric=cost")).totals).toMatchObject([{ unit: "USD cents", value: 2750 }]);

  await set({
    numbers: [
      { metric: "cost", unit: null, good: null },
      { metric: "api.success", unit: null, leads: false },
      { metric: "shard", is_measure: true },
      { metric: "spend", block: "services", unit: null, good: null },
    ],
  });
  expect(await get(`/reports/${first}/view`)).toEqual(before);
});

test("a limit fires at the same numbers after a unit is set, and speaks in that unit", async () => {
  const { scout, id, get, set, addRule, messages } = await twoBills();
  await addRule({ metric: "cost", above: 2000 });
  await addRule({ metric: "success", below: 0.16 });
  await set({
    numbers: [
      { metric: "cost", unit: "USD cents" },
      { metric: "success", unit: "fraction" },
    ],
  });
  expect(await messages()).toMatch(/^[^\n]*is 15%, below its limit of 16%[^\n]*$/);
  expect((await get(`/series/${id}/expectations`)).rules[0]).toMatchObject({
    above: 2000,
    unit: "USD cents",
  });

  await file(scout, bill(2001));
  expect(await messages()).toContain("Cost is $20.01, above its limit of $20.00");
});

test("a number that later names its own unit keeps it, and is held to the limit in the owner's", async () => {
  const { scout, first, set, addRule, messages, get } = await twoBills();
  await addRule({ metric: "cost", above: 2000 });
  await set({ numbers: [{ metric: "cost", unit: "USD cents" }] });
  const later = await file(scout, { ...bill(1), cost: "$21" });
  expect(await messages()).toContain("above its limit of $20");
  expect((await get(`/reports/${later}/changes?against=${first}`)).metrics[0]).toMatchObject({
    after: 21,
    unit: "$",
  });
});

test("a limit on a row follows it when another column identifies rows", async () => {
  const { scout, id, get, set, addRule, messages } = await twoBills();
  await addRule({ metric: "spend", row: "EC2", above: 2000 });
  await set({ tables: [{ row_key: ["ARN"] }] });
  expect((await get(`/series/${id}/settings`)).tables).toMatchObject([
    { row_key: ["arn"], learned_key: ["name"] },
  ]);

  const renamed = bill(3000);
  renamed.services[0].name = "Compute";
  const third = await file(scout, renamed);
  expect(await messages()).toMatch(/a-1.*above its limit/);
  expect((await get(`/reports/${third}/changes`)).tables[0]).toMatchObject({
    added: 0,
    removed: 0,
    changed: 1,
  });
  expect((await get(`/series/${id}/row?row=a-1`)).entries).toHaveLength(3);
});

test("a setting that would disarm a limit, or that names nothing, is refused and changes nothing", async () => {
  const { id, get, set, addRule } = await twoBills();
  await addRule({ metric: "cost", above: 2000 });
  await addRule({ metric: "spend", row: "*", above: 2000 });
  const before = await get(`/series/${id}/settings`);
  for (const [change, message] of [
    [
      {
        numbers: [
          { metric: "shard", unit: "ms" },
          { metric: "cost", is_measure: false },
        ],
      },
      "has a limit",
    ],
    [{ tables: [{ row_key: ["spend"] }] }, "has a limit"],
    [{ tables: [{ row_key: ["region"] }] }, 'Use one of "name"'],
    [{ numbers: [{ metric: "profit", good: "up" }] }, "is not in this series"],
    [{ numbers: [{ metric: "services", unit: "ms" }] }, "count of rows"],
  ]) {
    expect(await set(change)).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining(message) },
    });
  }
  expect(await get(`/series/${id}/settings`)).toEqual(before);
});

test("numbers that differ only in their units have settings of their own", async () => {
  const { owner, scout } = await team();
  const errors = (n: number) => ({ errors: n, errors_pct: n / 10 });
  const id = await file(scout, {
    ...errors(3),
    hosts: [
      { name: "a", ...errors(1) },
      { name: "b", ...errors(2) },
    ],
  });
  await owner.api.seriesSettings.update.mutate({
    id: await seriesIdOf(owner, id),
    numbers: [
      { metric: "errors_pct", is_measure: false },
      { metric: "errors", block: "hosts", is_measure: false },
    ],
  });
  expect((await owner.api.views.get.query({ id })).blocks).toMatchObject([
    { tiles: [{ value: 3 }, { value: "0.3" }] },
    { columns: [{ type: "text" }, { type: "text" }, { type: "number" }] },
  ]);
});

test("a table's totals cover all its rows, or all that pass the filter", async () => {
  const { owner, scout } = await team();
  const id = await file(
    scout,
    Array.from({ length: 900 }, (_, n) => ({ name: `${n % 3 ? "web" : "db"} ${n}`, cost_usd: 0.1 })),
  );
  const totalsOf = async (query: string) =>
    (await owner.rest("GET", `/reports/${id}/rows?limit=5${query}`)).body.totals;
  expect(await totalsOf("")).toEqual([{ column: 1, value: 90, unit: "$" }]);
  expect(await totalsOf("&search=db")).toEqual([{ column: 1, value: 30, unit: "$" }]);
});
