import fc from "fast-check";
import type { Json } from "@/core/json/value";

// A recipe names a shape, what fills it, and which of its dimensions grow. It makes a payload of any size.

const DIMENSIONS = ["rows", "columns", "key", "cell", "heading", "blocks"] as const;
type Sizes = Record<(typeof DIMENSIONS)[number], number>;
const AT_REST: Sizes = { rows: 4, columns: 3, key: 0, cell: 0, heading: 0, blocks: 1 };

const times = <Item>(count: number, make: (n: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n));
const dayOf = (n: number): string => new Date(Date.UTC(2026, 0, 1 + n)).toISOString().slice(0, 10);

interface Filling {
  rows: number;
  /** The first has the long key, if any has. */
  keys: string[];
  cell(row: number, column: number): Json;
}

const record = ({ keys, cell }: Filling, row: number): Record<string, Json> =>
  Object.fromEntries(keys.map((key, column) => [key, cell(row, column)]));
const list = ({ keys, cell }: Filling, row: number): Json[] => keys.map((_, column) => cell(row, column));
const lines = (filling: Filling, separator: string): string[] =>
  [filling.keys, ...times(filling.rows, (row) => list(filling, row))].map((cells) => cells.join(separator));

const SHAPES = {
  records: (f) => times(f.rows, (row) => ({ name: `r${row}`, ...record(f, row) })),
  "ragged records": (f) => times(f.rows, (row) => ({ [`${f.keys[0]}${row}`]: f.cell(row, 0) })),
  "nested records": (f) => times(f.rows, (row) => ({ name: `r${row}`, inner: { more: record(f, row) } })),
  "records by key": (f) => Object.fromEntries(times(f.rows, (row) => [`r${row}`, record(f, row)])),
  groups: (f) =>
    times(3, (group) => ({
      name: `${f.keys[0]}${group}`,
      items: times(f.rows, (row) => ({ name: `r${row}`, n: f.cell(row, 0) })),
    })),
  lists: (f) => ({ columns: f.keys, rows: times(f.rows, (row) => list(f, row)) }),
  "ragged lists": (f) => [f.keys, ...times(f.rows, (row) => [f.cell(row, 0)])],
  "parallel lists": (f) =>
    Object.fromEntries(f.keys.map((key, column) => [key, times(f.rows, (row) => f.cell(row, column))])),
  events: (f) => ({
    events: {
      columns: ["ts", "label", ...f.keys],
      rows: times(f.rows, (row) => [dayOf(row), "It went out", ...list(f, row)]),
    },
  }),
  tiles: (f) => ({ tiles: times(f.rows, (row) => ({ label: `t${row}`, value: f.cell(row, 0) })) }),
  fields: (f) => record(f, 0),
  "numbers by day": (f) => Object.fromEntries(times(f.rows, (row) => [dayOf(row), f.cell(row, 0)])),
  datasets: (f) => ({
    labels: times(f.rows, dayOf),
    datasets: f.keys.map((label, column) => ({ label, data: times(f.rows, (row) => f.cell(row, column)) })),
  }),
  sections: (f) => ({
    sections: times(f.rows, (row) => ({ heading: `${f.keys[0]}${row}`, body: f.cell(row, 0) })),
  }),
  CSV: (f) => lines(f, ",").join("\n"),
  markdown: (f) => ({ markdown: lines(f, " | ").join("\n") }),
} satisfies Record<string, (filling: Filling) => Json>;

const CELLS = {
  numbers: (n) => n % 97,
  amounts: (n) => `$${n % 97}.500`,
  words: (n) => `word ${n}`,
  dates: dayOf,
  lists: (n) => [n % 7, n % 5],
} satisfies Record<string, (n: number) => Json>;

/** What long keys and cells are made of. */
const RUNS = ["a", "a ", "aB", "a_", "a.", "1", "1,", " ", "é", "(", "[a](", "*a ", "\n", "-"];

const namesOf = <Name extends string>(named: Record<Name, unknown>): fc.Arbitrary<Name> =>
  fc.constantFrom(...(Object.keys(named) as Name[]));

export interface Recipe {
  shape: keyof typeof SHAPES;
  cells: keyof typeof CELLS;
  run: string;
  grows: (keyof Sizes)[];
}

export function recipes(seed: number, count: number): Recipe[] {
  const recipe = fc.record({
    shape: namesOf(SHAPES),
    cells: namesOf(CELLS),
    run: fc.constantFrom(...RUNS),
    grows: fc.subarray([...DIMENSIONS], { minLength: 1, maxLength: 3 }),
  });
  return fc.sample(recipe, { seed, numRuns: count, unbiased: true });
}

export const nameOf = ({ shape, cells, run, grows }: Recipe): string =>
  `${shape} of ${cells}, growing in ${grows.join(" and ")}, with runs of \`${JSON.stringify(run)}\``;

function payloadAt({ shape, cells, run, grows }: Recipe, scale: number, edition: number): Json {
  const sizes = { ...AT_REST };
  // A character costs far less than a row, so lengths grow faster, to take a like share of the bytes.
  for (const name of grows) sizes[name] += Math.round(scale * (AT_REST[name] === 0 ? 20 : 1));
  const filling: Filling = {
    rows: sizes.rows,
    keys: times(sizes.columns, (column) => `k${column}${column === 0 ? run.repeat(sizes.key) : ""}`),
    cell: (row, column) =>
      sizes.cell > 0 && row + column === 0
        ? `${edition}${run.repeat(sizes.cell)}!`
        : CELLS[cells](row * 3 + column + edition),
  };
  const blocks = Object.fromEntries(times(sizes.blocks, (block) => [`part${block}`, SHAPES[shape](filling)]));
  return { [`data${run.repeat(sizes.heading)}`]: blocks };
}

/** Two editions of a report, as JSON text of a little under `bytes`. Null if what grows is no part of the shape. */
export function payloadsOf(recipe: Recipe, bytes: number): [string, string] | null {
  const textAt = (scale: number, edition = 0): string => JSON.stringify(payloadAt(recipe, scale, edition));
  if (textAt(2) === textAt(1)) return null;
  let scale = 1;
  for (const step of [2, 1.1]) while (textAt(scale * step).length < bytes) scale *= step;
  return [textAt(scale), textAt(scale, 1)];
}
