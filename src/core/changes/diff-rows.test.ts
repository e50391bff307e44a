import fc from "fast-check";
import { expect, test } from "vitest";
import { learnKeyFrom } from "@/core/rows/learn-key";
import type { Table } from "@/core/rows/table";
import type { Column, Row } from "@/core/view/blocks";
import { diffRows } from "./diff-rows";

const diffOf = (before: Table, after: Table) => diffRows(before, after, learnKeyFrom([before, after]));

const column = (key: string, type: Column["type"]): Column => ({ key, label: key, type, unit: null });
const columns = [column("name", "text"), column("stage", "badge"), column("score", "number")];
const sorted = (rows: Row[]) => rows.map((row) => JSON.stringify(row)).sort();

// Few names, so that tables overlap, repeat a key and leave it blank.
const row = fc.tuple(
  fc.option(fc.nat(25).map((n) => `lead ${n}`)),
  fc.constantFrom("new", "won", "lost"),
  fc.option(fc.nat(3)),
);
const rows = fc.oneof(fc.array(row, { maxLength: 30 }), fc.uniqueArray(row, { selector: ([name]) => name }));
const key = fc.constantFrom(null, 0, 1);

test("the differences of two tables turn one into the other", () => {
  fc.assert(
    fc.property(rows, rows, key, (before, after, key) => {
      const diff = diffOf({ columns, rows: before, key }, { columns, rows: after, key });

      const rebuilt: Row[] = before.map((cells) => [...cells]);
      for (const { index, partner, columns } of diff.changed) {
        for (const at of columns) rebuilt[partner]?.splice(at, 1, after[index]?.[at] ?? null);
      }
      const kept = rebuilt.filter((_, index) => !diff.removed.includes(index));
      expect(sorted([...kept, ...diff.added.map((index) => after[index] ?? [])])).toEqual(sorted(after));
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("reordering rows or columns is no change", () => {
  const shuffled = rows.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  fc.assert(
    fc.property(shuffled, key, ([before, after], key) => {
      const mirrored = {
        columns: columns.toReversed(),
        rows: after.map((cells) => cells.toReversed()),
        key: null,
      };
      expect(diffOf({ columns, rows: before, key }, mirrored)).toMatchObject({
        added: [],
        removed: [],
        changed: [],
      });
    }),
    { seed: 5, numRuns: 300 },
  );
});

test.each([
  ["distinct", (n: number) => `lead ${n}`],
  ["all the same", () => "lead"],
])("two tables of 40,000 rows whose keys are %s", (_, name) => {
  const before = Array.from({ length: 40_000 }, (_, n) => [name(n), "new", n]);
  const after = before
    .map(([name = "", stage = ""], n) => [name, n % 1000 === 0 ? "won" : stage, n])
    .reverse();
  const diff = diffOf({ columns, rows: before, key: 0 }, { columns, rows: after, key: 0 });
  expect([diff.added.length, diff.removed.length, diff.changed.length]).toEqual([0, 0, 40]);
});
