import excel from "exceljs";
import { expect, test } from "vitest";
import { aReport, examples } from "#test/examples";
import { team } from "#test/server";
import type { ReportArguments } from "@/core/report/schemas";

const ledger = aReport({
  title: "Bilan été/2026 報告",
  payload: {
    columns: ["name", "change", "price", "share", "day", "zip"],
    rows: [
      ["=1+1", -5, "$1,204.50", "12.5%", "2026-12-21", "02134"],
      ['Café "Müller", Köln', "-7", "-$3", "7%", "2026-12-22T09:30:00Z", "94110"],
      ["-2+3", 0.00004, null, null, null, "+15550100132"],
    ],
  },
});

async function exporter(report: ReportArguments) {
  const { scout } = await team();
  const { report_id } = await scout.api.reports.create.mutate(report);
  return (query: string) => scout.rest("GET", `/reports/${report_id}/export?${query}`);
}

async function sheetsOf(bytes: Buffer) {
  const { worksheets } = await new excel.Workbook().xlsx.load(bytes as never);
  return worksheets.map((sheet) =>
    (sheet.getSheetValues().slice(1) as unknown[][]).map((row) => row.slice(1)),
  );
}

test("CSV keeps formulas as text and negative numbers as numbers, and its name survives any script", async () => {
  const { text, headers } = await (await exporter(ledger))("format=csv");
  expect(text.split("\r\n")).toEqual([
    "\ufeffName,Change,Price,Share,Day,Zip",
    `'=1+1,-5,"$1,204.50",12.5%,2026-12-21,"02134"`,
    '"Café ""Müller"", Köln",-7,-$3,7%,2026-12-22T09:30:00Z,94110',
    "'-2+3,0.00004,,,,'+15550100132",
    "",
  ]);
  expect(headers.get("content-disposition")).toContain(encodeURIComponent("Bilan été 2026 報告.csv"));
});

test("a workbook's cells are typed", async () => {
  const [rows] = await sheetsOf((await (await exporter(ledger))("format=xlsx")).bytes);
  expect(rows[1]).toEqual(["=1+1", -5, 1204.5, 0.125, new Date("2026-12-21"), "02134"]);
  expect(rows[2]).toEqual(['Café "Müller", Köln', -7, -3, 0.07, new Date("2026-12-22T09:30:00Z"), "94110"]);
});

test("text too long for a workbook's cell continues on another sheet", async () => {
  const note = "A long note. ".repeat(6000);
  const [table, continued] = await sheetsOf(
    (await (await exporter(aReport({ payload: [{ note }] })))("format=xlsx")).bytes,
  );
  expect([table[1][0], ...continued.slice(1).map(([, text]) => text)].join("")).toBe(note);
});

test("an export has every row, even of a report that is shown as JSON", async () => {
  const payload = Array.from({ length: 9000 }, (_, at) => ({ at }));
  const download = await exporter(aReport({ report_type: "custom.rows", payload }));
  expect((await download("format=csv")).text.trim().split("\r\n")).toHaveLength(9001);
  expect((await download("format=json")).body).toMatchObject({ report_type: "custom.rows", payload });
});

test("markdown holds every block, and a cell's text stays text", async () => {
  const payload = {
    summary: "A **good** week.",
    spend: "$1,204.5",
    leads: [{ name: "A|B\n<b>*x*</b>", score: 9 }],
    region: "eu",
  };
  const { text } = await (await exporter(aReport({ payload })))("format=md");
  expect(text).toContain("## Summary\n\nA **good** week.");
  expect(text).toContain("- **Spend:** $1,204.5\n");
  expect(text).toContain("| Name | Score |\n| --- | --: |\n| A\\|B<br>\\<b>\\*x\\*\\</b> | 9 |");
  expect(text).toContain("- **Region:** eu");
});

test("a code fence that was left open ends with its block", async () => {
  const payload = { summary: "Ran:\n\n```sh\nls", notes: "Then:\n\n~~~\npwd\n~~~", spend: 4 };
  const { text } = await (await exporter(aReport({ payload })))("format=md");
  expect(text).toContain("```sh\nls\n```\n\n## Notes\n\nThen:\n\n~~~\npwd\n~~~\n\n---");
});

test("a timeline exports as rows, and a report without any says what to ask for", async () => {
  const { text } = await (await exporter(examples.competitors))("format=csv&block=changes");
  expect(text).toContain("2026-12-26T16:40:00.000Z,Launched single sign-on,Oakline");
  expect(await (await exporter(examples.brief))("format=csv")).toMatchObject({
    status: 400,
    text: expect.stringContaining("format=md"),
  });
});

test("with a sort or a search, a table exports as its rows are shown", async () => {
  const download = await exporter(ledger);
  const query = "sort=1&order=desc&search=dec+2026";
  const csv = await download(`format=csv&sort=1&order=asc&search=dec+2026`);
  expect(csv.text.split("\r\n").map((line) => line.slice(0, 5))).toEqual([
    "\ufeffName",
    '"Café',
    "'=1+1",
    "",
  ]);
  expect(csv.headers.get("content-disposition")).toContain("filtered");
  expect((await download(`format=md&${query}`)).text).toMatch(/=1\+1.*\n.*Café.*\n$/);
  expect((await download("format=csv&search=nothing")).text.split("\r\n")).toHaveLength(2);
  expect((await download(`format=json&${query}`)).status).toBe(400);
  expect((await download("format=csv&sort=9")).status).toBe(400);
});
