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

/** Two texts with every line, or every word of one line, in common but none in place: the worst case for a diff. */
export const shuffledTexts = (count: number, separator: string) =>
  [1, 7919].map((stride) =>
    JSON.stringify({ markdown: times(count, (index) => `word${(index * stride) % count}`).join(separator) }),
  );
