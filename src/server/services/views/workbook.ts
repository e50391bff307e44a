import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Style, stream as Streaming, Worksheet } from "exceljs";
import { columnHeading, type Sheet } from "@/core/export/sheet";
import { typedCell } from "@/core/export/typed-cell";
import { piecesOf, textOf } from "@/core/values/text";
import { sampleOf } from "@/core/view/shapes/grid";

type Workbook = Streaming.xlsx.WorkbookWriter;

/** Excel refuses a file that passes either. */
const ROWS_A_SHEET = 1_048_575;
const LONGEST_CELL = 32_000;

/** An XLSX file. Text is stored as text, so nothing in it is ever a formula. */
export async function workbookOf(sheet: Sheet): Promise<Buffer> {
  // Loaded on first use: it is large, and most servers seldom need it.
  const { default: excel } = await import("exceljs");
  const stream = new PassThrough();
  const bytes = buffer(stream);
  const workbook = new excel.stream.xlsx.WorkbookWriter({ stream, useStyles: true, useSharedStrings: true });

  const continued: string[][] = [];
  for (let start = 0; start === 0 || start < sheet.rows.length; start += ROWS_A_SHEET) {
    const name = start === 0 ? "Table" : `Table ${start / ROWS_A_SHEET + 1}`;
    writeRows(
      addSheet(workbook, name, sheet),
      { ...sheet, rows: sheet.rows.slice(start, start + ROWS_A_SHEET) },
      continued,
    );
  }
  if (continued.length > 0) {
    const worksheet = workbook.addWorksheet("Long cells, continued");
    for (const row of [["Cell", "Text"], ...continued]) worksheet.addRow(row).commit();
  }
  await workbook.commit();
  return bytes;
}

function addSheet(workbook: Workbook, name: string, sheet: Sheet): Worksheet {
  const worksheet = workbook.addWorksheet(name, { views: [{ state: "frozen", ySplit: 1 }] });
  const sample = sampleOf(sheet.rows, 50);
  const headings = sheet.columns.map((_, at) => columnHeading(sheet, at));
  worksheet.columns = sheet.columns.map(({ type }, at) => {
    const lengths = sample.map((row) => textOf(row[at] ?? null).length);
    return {
      width: Math.min(60, Math.max(type === "date" ? 22 : 10, headings[at]?.length ?? 0, ...lengths) + 3),
    };
  });
  if (headings.length > 0) worksheet.autoFilter = { from: "A1", to: { row: 1, column: headings.length } };
  const header = worksheet.addRow(headings.map((heading) => escaped(heading.slice(0, LONGEST_CELL))));
  header.font = { bold: true };
  header.commit();
  return worksheet;
}

function writeRows(worksheet: Worksheet, { columns, rows }: Sheet, continued: string[][]): void {
  // The writer works out a style once for each object that it meets.
  const styles = new Map<string | undefined, Partial<Style>>();
  for (const cells of rows) {
    const row = worksheet.addRow([]);
    columns.forEach((column, at) => {
      const { value, format } = typedCell(cells[at] ?? null, column);
      if (value === null) return;
      const cell = row.getCell(at + 1);
      const [first, ...rest] =
        typeof value === "string" ? piecesOf(value, LONGEST_CELL).map(escaped) : [value];
      for (const piece of rest) continued.push([`${worksheet.name}!${cell.address}`, String(piece)]);
      cell.value = first;
      const style = styles.get(format) ?? (format === undefined ? {} : { numFmt: format });
      styles.set(format, (cell.style = style));
    });
    row.commit();
  }
  worksheet.commit();
}

/** XML cannot hold most control characters. XLSX writes them as `_x001B_`, so text of that form is escaped too. */
function escaped(text: string): string {
  return text.replace(
    /[^\P{Cc}\t\n]|[\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}
