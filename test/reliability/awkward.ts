import { MIB, times } from "./rig";

// Payloads, as JSON text, that cost far more than their size suggests.

export const FULL_SIZE = 5 * MIB - 1024;

const repeated = (unit: string, bytes: number) => unit.repeat(Math.floor(bytes / unit.length));

export const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

export const manyKeys = (count: number) => `{${times(count, (key) => `"${key.toString(36)}":1`).join()}}`;

/** Three bytes of text each, and twenty times that in memory. */
export const emptyObjects = (bytes: number) => `[${repeated("{},", bytes - 4)}{}]`;

export const strangerRows = (count: number) =>
  JSON.stringify(times(count, (row) => ({ [`a${row}`]: row, [`b${row}`]: "x" })));

export const plainTable = (bytes: number, seed = 0) =>
  JSON.stringify(
    times(Math.floor(bytes / 104), (row) => ({
      id: 100_000 + row,
      company: `Company ${row}`.padEnd(14, "x"),
      score: 10 + ((row * 7 + seed) % 90),
      note: "A plain row of a simulated table, no more",
    })),
  );

/** Runs that make a careless regular expression or markdown parser go back over its input. */
const SLOW_UNITS = [
  " ",
  "1",
  "1,",
  "a.",
  "a@",
  "[",
  "[a](",
  "*a ",
  "`",
  "> ",
  "- ",
  "|",
  "\n",
  "<a ",
  "#",
  "é",
];

/** Each run as prose, a cell, a key and a value that might be a number or a date. */
export const slowTexts = (bytes: number) =>
  SLOW_UNITS.map((unit) => {
    const run = `1${repeated(unit, (bytes / 5 / Buffer.byteLength(JSON.stringify(unit).slice(1, -1))) * unit.length)}!`;
    return JSON.stringify({ markdown: run, total: run, rows: [{ [run]: run }, { at: "2027-01-01" }] });
  });

const sections = (count: number, make: (index: number) => unknown) =>
  Object.fromEntries(times(count, (index) => [`section_${index}`, make(index)]));
const records = (rows: number, columns: number, cell: (at: number) => unknown) =>
  times(rows, (row) => Object.fromEntries(times(columns, (at) => [`c${at}`, cell(row * columns + at)])));

const PARAGRAPH =
  "Revenue rose **12%** in the north, as [the filing](https://example.com/q3) shows.\n\n- Costs held\n- `churn` fell\n\n";

/** Payloads whose page is slow to draw. Each holds the words "last words" at its end. */
export const heavyPages = (): Record<string, object> =>
  Object.fromEntries(
    Object.entries({
      "40 sections of markdown": sections(40, () => repeated(PARAGRAPH, 7500)),
      "a list 3,000 deep": { markdown: `${"- ".repeat(3000)}a` },
      "a ragged markdown table": {
        markdown: `${"|a".repeat(1400)}|\n${"|-".repeat(1400)}|\n${"|a\n".repeat(3000)}`,
      },
      "formulas and code": sections(20, () =>
        repeated("So $x^2 = \\frac{a}{b}$ holds.\n\n```js\nconst a = [1, 2].map(f);\n```\n\n", 7500),
      ),
      "50 tables": sections(50, () => records(100, 8, (at) => at)),
      "50 tables with charts": sections(50, () =>
        records(600, 6, (at) => at).map((row, day) => ({ day: new Date(day * 864e5).toISOString(), ...row })),
      ),
      "a wide table": { rows: records(100, 500, (at) => at) },
      "cells full of markup": { rows: records(20, 5, () => repeated("`a` ", 3900)) },
      "thousands of tiles": sections(4, () => records(1, 900, (at) => at)[0]),
    }).map(([name, payload]) => [name, { ...payload, closing: "## The end\n\nThese are the last words." }]),
  );

/** Two texts with every line, or every word of one line, in common but none in place: the worst case for a diff. */
export const shuffledTexts = (count: number, separator: string) =>
  [1, 7919].map((stride) =>
    JSON.stringify({ markdown: times(count, (index) => `word${(index * stride) % count}`).join(separator) }),
  );
