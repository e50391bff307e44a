import fc from "fast-check";
import { expect, test } from "vitest";
import { TrendBuilder } from "./build-trend";
import { summaryOf } from "./summary";

type Filed = { value?: number; unit?: string };

function trendOf(oldestFirst: Filed[], pointsPerLine = 100) {
  const builder = new TrendBuilder({ pointsPerLine, points: 1000 });
  for (const [index, { value, unit = null }] of [...oldestFirst.entries()].reverse()) {
    const metrics =
      value === undefined ? [] : [{ field: "errors", path: "errors", label: "Errors", value, unit }];
    builder.add(summaryOf({ report_seq: index, at: new Date(index * 1000), period: null, metrics }));
  }
  return builder.lines();
}

const valuesOf = (filed: Filed[]) => trendOf(filed).map((line) => line.points.map((point) => point.value));

test("a missing value is a gap, and a zero is a zero", () => {
  expect(valuesOf([{}, { value: 3 }, {}, {}, { value: 0 }, {}])).toEqual([[3, null, 0]]);
});

test("a unit that converts stays on the line, and any other starts its own", () => {
  const lines = trendOf([
    { value: 900, unit: "ms" },
    { value: 1.2, unit: "s" },
    { value: 7, unit: "$" },
    { value: 800, unit: "ms" },
  ]);
  expect(lines.map(({ unit, points }) => [unit, points.map((point) => point.value)])).toEqual([
    ["ms", [900, 1200, null, 800]],
    ["$", [7]],
  ]);
});

test("a long line keeps every spike and dip that stands apart", () => {
  const spikes = new Map([1234, 20_001, 33_333, 47_000].map((at, index) => [at, index % 2 ? -at : at]));
  const [line] = trendOf(Array.from({ length: 50_000 }, (_, at) => ({ value: spikes.get(at) ?? at % 7 })));
  expect(line?.thinned).toBe(true);
  expect(line?.points.map((point) => point.value)).toEqual(expect.arrayContaining([...spikes.values()]));
});

test("a thinned line fits, stays in order, and keeps its ends and extremes", () => {
  const readings = fc.array(fc.option(fc.integer(), { nil: undefined }), { minLength: 30, maxLength: 400 });
  fc.assert(
    fc.property(readings, (values) => {
      const given = values.filter((value) => value !== undefined);
      const points =
        trendOf(
          values.map((value) => ({ value })),
          20,
        )[0]?.points ?? [];
      const kept = points.map((point) => point.value);
      expect(kept.length).toBeLessThanOrEqual(20);
      expect(points).toEqual(points.toSorted((a, b) => +a.at - +b.at));
      expect([kept[0], kept.at(-1)]).toEqual([given[0], given.at(-1)]);
      expect(kept).toEqual(expect.arrayContaining([Math.min(...given), Math.max(...given)]));
      for (const point of points) expect(point.value).toBe(values[point.seq] ?? null);
    }),
    { seed: 5 },
  );
});
