import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { aReport } from "#test/examples";
import { team } from "#test/server";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** A cell of LibreOffice's flat XML, as its type, its value and, after a bar, what it shows. */
function readCell(attributes: string, content = "") {
  // LibreOffice makes a formula of a workbook's boolean.
  const [, truth] = /table:formula="of:=(TRUE|FALSE)\(\)"/.exec(attributes) ?? [];
  if (truth) return `boolean ${truth.toLowerCase()} | ${truth}`;
  const type = attributes.includes("table:formula")
    ? "formula"
    : /office:value-type="(\w+)"/.exec(attributes)?.[1];
  const value = /office:(?:\w+-)?value="(.*?)"/.exec(attributes)?.[1];
  const shown = [...content.matchAll(/<text:p>(.*?)<\/text:p>/gs)]
    .map(([, line]) => line.replace(/&(\w+);/g, (_, name) => ENTITIES[name]))
    .join("\n");
  return type && (type === "string" ? shown : `${type} ${value} | ${shown}`);
}

/** Each sheet's rows, by its name. Text is given as it is. */
function readSheets(xml: string) {
  const sheets = [...xml.matchAll(/<table:table table:name="(.*?)"(.*?)<\/table:table>/gs)];
  const readRow = (row: string) => {
    const cells = [...row.matchAll(/<table:table-cell([^>]*?)(?:\/>|>(.*?)<\/table:table-cell>)/gs)].flatMap(
      ([, attributes, content]) =>
        Array(Number(/columns-repeated="(\d+)"/.exec(attributes)?.[1] ?? 1)).fill(
          readCell(attributes, content) ?? null,
        ),
    );
    return cells.slice(0, cells.findLastIndex((cell) => cell !== null) + 1);
  };
  return Object.fromEntries(
    sheets.map(([, name, rows]) => [
      name,
      rows
        .split("</table:table-row>")
        .map(readRow)
        .filter((row) => row.length > 0),
    ]),
  );
}

/** Has LibreOffice open files of one format, by name, and resolves to what it found in each. */
async function open(format: string, files: Record<string, Buffer>) {
  const folder = mkdtempSync(join(tmpdir(), "debrief-office-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const names = Object.keys(files);
  for (const name of names) writeFileSync(join(folder, `${name}.${format}`), files[name]);
  // The answers to its import dialog: commas, double quotes, UTF-8, US English, and "Format quoted field as text".
  const filter = format === "csv" ? ["--infilter=CSV:44,34,76,1,,1033,true"] : [];
  const profile = `-env:UserInstallation=${pathToFileURL(folder)}/profile`;
  await promisify(execFile)(
    "soffice",
    [profile, "--headless", ...filter, "--convert-to", "fods", ...names.map((name) => `${name}.${format}`)],
    { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, LANG: "C.UTF-8" } },
  );
  return Object.fromEntries(
    names.map((name) => [name, readSheets(readFileSync(join(folder, `${name}.fods`), "utf8"))]),
  );
}

const payload = {
  revenue: "$1,204.50",
  uptime: "99.95%",
  orders: {
    columns: ["name", "amount", "price", "share", "day", "code", "paid"],
    rows: [
      ["=1+1", 123456789012.345, "$12345678901.23", "12.5%", "2026-12-21", "02134", true],
      [
        "東京 Привет مرحبا 😀",
        -0.00004,
        "-$3",
        "7%",
        "2026-12-22T23:30:00-05:00",
        "12345678901234567890",
        false,
      ],
      ['Café "Müller"; Köln\n<b>& _x0041_', 999999999999999, null, null, "2026-12-22 09:30", "+15550100132"],
    ],
  },
  events: [
    { ts: "2026-12-26T16:40:00Z", label: "@SUM(A1)" },
    { ts: "2026-12-27", label: "-2+3" },
  ],
  region: "Zürich",
  account: "007",
};
const HEADINGS = ["Name", "Amount", "Price", "Share", "Day", "Code", "Paid"];
const LONG_NOTE = "A long note.".repeat(3000);

async function openExports(format: string) {
  const { scout } = await team({ clock: stoppedClock() });
  const file = async (changes: object) => (await scout.api.reports.create.mutate(aReport(changes))).report_id;
  const id = await file({ title: "Bilan [été]/2026: 報告?", payload });
  const long = await file({ subject: "Long", payload: [{ note: LONG_NOTE }] });
  const { blocks } = await scout.api.views.get.query({ id });
  const { series_id } = await scout.api.reports.summary.query({ id });
  const paths = {
    ...Object.fromEntries(
      blocks
        .filter(({ kind }) => kind !== "chart")
        .map((block) => [block.kind, `/reports/${id}/export?block=${encodeURIComponent(block.id)}&`]),
    ),
    rows: `/series/${series_id}/rows/export?`,
    long: `/reports/${long}/export?`,
  };
  const files: Record<string, Buffer> = {};
  for (const [name, path] of Object.entries(paths)) {
    files[name] = (await scout.rest("GET", `${path}format=${format}`)).bytes;
  }
  return open(format, files);
}

test("LibreOffice shows a workbook's numbers, dates and text as they were sent", async () => {
  const { table, rows, kpi, timeline, facts, long } = await openExports("xlsx");
  const orders = [
    [
      "=1+1",
      "float 123456789012.345 | 123456789012.345",
      "float 12345678901.23 | $12,345,678,901.23",
      "percentage 0.125 | 12.5%",
      "date 2026-12-21 | 2026-12-21",
      "02134",
      "boolean true | TRUE",
    ],
    [
      "東京 Привет مرحبا 😀",
      "float -0.00004 | -0.00004",
      "float -3 | -$3",
      "percentage 0.07 | 7%",
      "date 2026-12-23T04:30:00 | 2026-12-23 04:30:00 UTC",
      "12345678901234567890",
      "boolean false | FALSE",
    ],
    [
      'Café "Müller"; Köln\n<b>& _x0041_',
      "float 999999999999999 | 999999999999999",
      null,
      null,
      "date 2026-12-22T09:30:00 | 2026-12-22 09:30:00",
      "+15550100132",
    ],
  ];
  expect(table).toEqual({ Table: [HEADINGS, ...orders] });
  const seen = "date 2027-01-04T09:00:00 | 2027-01-04 09:00:00 UTC";
  expect(rows.Table).toContainEqual([...orders[0], seen, seen, "boolean true | TRUE"]);
  expect(kpi.Table).toContainEqual(["Revenue", "float 1204.5 | 1204.5", "$", "$1,204.50"]);
  expect(timeline.Table).toContainEqual(["date 2026-12-26T16:40:00 | 2026-12-26 16:40:00 UTC", "@SUM(A1)"]);
  expect(facts.Table).toContainEqual(["Account", "007"]);
  expect(long.Table[1][0] + long["Long cells, continued"][1][1]).toBe(LONG_NOTE);
});

test("LibreOffice runs nothing in a CSV file, and keeps its digits", async () => {
  const { table, rows, kpi, timeline, facts, long } = await openExports("csv");
  // The file has no formats, so how a number is shown is up to LibreOffice.
  const valuesOf = (sheets: Record<string, (string | null)[][]>) =>
    Object.values(sheets)[0].map((row) => row.map((cell) => cell?.split(" | ")[0] ?? null));
  const orders = [
    [
      "'=1+1",
      "float 123456789012.345",
      "currency 12345678901.23",
      "percentage 0.125",
      "date 2026-12-21",
      "02134",
      "boolean true",
    ],
    [
      "東京 Привет مرحبا 😀",
      "float -0.00004",
      "currency -3",
      "percentage 0.07",
      "2026-12-22T23:30:00-05:00",
      "12345678901234567890",
      "boolean false",
    ],
    [
      'Café "Müller"; Köln\n<b>& _x0041_',
      "float 999999999999999",
      null,
      null,
      "date 2026-12-22T09:30:00",
      "'+15550100132",
    ],
  ];
  expect(valuesOf(table)).toEqual([HEADINGS, ...orders]);
  const seen = "2027-01-04T09:00:00.000Z";
  expect(valuesOf(rows)).toContainEqual([...orders[0], seen, seen, "boolean true"]);
  expect(valuesOf(kpi)).toContainEqual(["Revenue", "float 1204.5", "$", "$1,204.50"]);
  expect(valuesOf(timeline)).toContainEqual(["date 2026-12-27", "'-2+3"]);
  expect(valuesOf(facts)).toContainEqual(["Account", "007"]);
  expect(valuesOf(long)).toEqual([["Note"], [LONG_NOTE]]);
});
