import fc from "fast-check";
import { expect, test } from "vitest";
import { metricsOf } from "#test/payload-metrics";
import type { Json } from "@/core/json/value";
import { DISPLAY_HINTS } from "@/core/report/vocabulary";
import { readMoment } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { blockSchema } from "./blocks";
import { buildView } from "./build";
import { firstPages } from "./first-page";
import { previewOf } from "./preview";

// Random keys would never meet a rule, so most are ones that the rules look for.
const key = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.constantFrom(
      ..."columns rows data index schema fields tiles metrics label value unit name title key events ts date detail markdown content body heading sections summary items labels datasets id year __proto__ constructor a.b 0 1 2026-12-01 2026-12-02".split(
        " ",
      ),
    ),
  },
  { weight: 1, arbitrary: fc.string({ maxLength: 5 }) },
);

/** Stand-ins, each replaced by a value that occurs nowhere else, so that finding it proves it was kept. */
const MAKERS = [
  (n: number) => `word${n}x`,
  (n: number) => `Some longer prose${n}x, which ends.`,
  (n: number) => `https://example.com/link${n}x`,
  (n: number) => 7000 + n,
  (n: number) => `$${7000 + n}.50`,
  (n: number) => `${3000 + n}-01-05`,
  (n: number) => `5 Jan ${3000 + n} 10:00`,
];
const leaf = fc.oneof(
  { weight: 8, arbitrary: fc.nat(MAKERS.length - 1) },
  { weight: 1, arbitrary: fc.constantFrom(null, true, "") },
);
const objectOf = (keys: string[], values: unknown[]) =>
  Object.fromEntries(keys.map((name, at) => [name, values[at % values.length]]));

const { skeleton } = fc.letrec((tie) => {
  const few = <T>(item: fc.Arbitrary<T>, minLength = 0) => fc.array(item, { minLength, maxLength: 4 });
  const cell = fc.oneof({ weight: 5, arbitrary: leaf }, { weight: 1, arbitrary: tie("skeleton") });
  const records = fc
    .tuple(few(key, 1), few(few(cell, 1), 1))
    .map(([keys, rows]) => rows.map((row) => objectOf(keys, row)));
  return {
    skeleton: fc.oneof(
      { maxDepth: 3 },
      leaf,
      few(leaf),
      records,
      few(few(cell)),
      few(tie("skeleton")),
      fc.tuple(few(key, 1), records).map(([keys, rows]) => objectOf(keys, rows)),
      fc.record(
        { columns: fc.oneof(few(leaf), records), rows: fc.oneof(records, few(few(cell))), index: few(leaf) },
        { requiredKeys: ["columns", "rows"] },
      ),
      { weight: 4, arbitrary: few(fc.tuple(key, tie("skeleton"))).map(Object.fromEntries) },
    ),
  };
});

function filled(shape: unknown, made: Json[]): Json {
  if (typeof shape === "number") return made[made.push(MAKERS[shape](made.length)) - 1];
  if (Array.isArray(shape)) return shape.map((item) => filled(item, made));
  if (shape === null || typeof shape !== "object") return shape as Json;
  return Object.fromEntries(Object.entries(shape).map(([name, item]) => [name, filled(item, made)]));
}

function columnNames(value: Json): Json[] {
  if (typeof value !== "object" || value === null) return [];
  return "columns" in value && "rows" in value
    ? [value.columns, ...columnNames(value.rows)]
    : Object.values(value).flatMap(columnNames);
}

const source = <T>(payload: fc.Arbitrary<T>) =>
  fc.record({
    payload,
    report_type: fc.constantFrom("team.x", "team.x", "prospector.x", "recon.x", "ops.x", "kb-agent.x"),
    display_hint: fc.option(fc.constantFrom(...DISPLAY_HINTS), { freq: 2 }),
  });

test("every value of a payload is somewhere in its view", () => {
  fc.assert(
    fc.property(source(skeleton), (sent) => {
      const values: Json[] = [];
      const payload = filled(sent.payload, values);
      const { blocks } = buildView({ ...sent, payload });
      // Like keys, the names of columns are mere structure to a timeline.
      const structure = blocks.some(({ kind }) => kind === "timeline") ? columnNames(payload) : [];
      const shown = JSON.stringify([blocks, structure]).toLowerCase();
      const meanings = (value: Json) =>
        [value, readNumber(value)?.value, readMoment(value)?.iso].filter(Boolean);
      const hidden = values.filter(
        (value) => !meanings(value).some((each) => shown.includes(String(each).toLowerCase())),
      );
      expect(hidden, JSON.stringify(payload)).toEqual([]);
    }),
    { seed: 1, numRuns: 3000 },
  );
}, 60_000);

test("any JSON gives well-formed blocks, distinct ids and metrics, and a small preview, and is left unchanged", () => {
  const payloads = fc.oneof(
    fc.jsonValue({ stringUnit: "binary" }),
    skeleton.map((shape) => filled(shape, [])),
  );
  fc.assert(
    fc.property(source(payloads as fc.Arbitrary<Json>), (sent) => {
      const before = JSON.stringify(sent.payload);
      const view = buildView(sent);
      const blocks = firstPages(view.blocks).map((block) => blockSchema.parse(block));
      const labels = metricsOf(sent.payload).map(({ label }) => label);

      expect(blocks.length).toBeGreaterThan(0);
      expect(new Set(blocks.map(({ id }) => id)).size).toBe(blocks.length);
      expect(new Set(labels).size).toBe(labels.length);
      expect(
        blocks.every(
          (block) => block.kind !== "table" || block.rows.every((row) => row.length === block.columns.length),
        ),
      ).toBe(true);
      expect(Buffer.byteLength(JSON.stringify(previewOf(view)))).toBeLessThanOrEqual(1000);
      expect(JSON.stringify(sent.payload)).toBe(before);
      expect(view.shaped).toEqual(buildView({ ...sent, report_type: "team.x", display_hint: null }).shaped);
    }),
    { seed: 1, numRuns: 2000 },
  );
}, 60_000);
