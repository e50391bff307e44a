import { parse } from "csv-parse/sync";
import type { DecimalMark } from "@/core/values/decimal-mark";
import { readDate } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isBlank } from "@/core/values/text";
import { mostly, type Grid } from "./grid";
import { gridOfBareLists } from "./named-table";

export interface CsvGrid extends Grid {
  /** The lines above the header. */
  title?: string;
  /** The decimal mark that the delimiter implies, for numbers that show none beyond doubt. */
  decimal?: DecimalMark;
}

const LONGEST_HEADER = 20_000;
const LINES_ABOVE = 6;
const LONGEST_TITLE = 240;
const FENCE = /^```[ct]sv[ \r]*\n/i;
const SEPARATOR_LINE = /^"?sep=([^\w\s"]|\t)"?[ \r]*\n/i;
const DELIMITERS = ["\t", ";", ","];

const UNTIDY = {
  record_delimiter: ["\r\n", "\n", "\r"],
  trim: true,
  skip_empty_lines: true,
  skip_records_with_empty_values: true,
};

/** Comma-, semicolon- or tab-separated text as a grid, if it has a header and rows of one length. */
export function gridOfCsv(sent: string): CsvGrid | null {
  const trimmed = sent.trim();
  const fence = FENCE.exec(trimmed)?.[0];
  const unfenced = fence ? trimmed.slice(fence.length).replace(/```$/, "") : trimmed;
  const [declaration = "", declared] = SEPARATOR_LINE.exec(unfenced) ?? [];
  const text = unfenced.slice(declaration.length);
  const lines = text.slice(0, LONGEST_HEADER).split(/\r\n?|\n/, LINES_ABOVE + 2);

  for (const [at, header] of lines.slice(0, -1).entries()) {
    const title = titleOf(lines.slice(0, at));
    if (title.length > LONGEST_TITLE || title.includes("```")) break;
    for (const delimiter of declared ? [declared] : DELIMITERS) {
      if (!mayBeHeader(header, delimiter)) continue;
      const grid = parsed(text, delimiter, at);
      if (!grid) continue;
      // Sentences have commas too, so what looks like prose must prove itself by a column of numbers or dates.
      const looksLikeProse = !declared && (title !== "" || header.includes(`${delimiter} `));
      if (looksLikeProse && !hasDataColumn(grid)) return null;
      return { ...grid, ...(title && { title }), ...(delimiter === "," && { decimal: "." }) };
    }
  }
  return null;
}

/** A spreadsheet pads a title's line with delimiters. */
function titleOf(lines: string[]): string {
  const wordings = lines.map((line) =>
    line.slice(0, 1000).replace(/^[#\s]+|(?<![,;\s])[,;\s]+$|^[,;\s]+$/g, ""),
  );
  return wordings
    .filter(Boolean)
    .map((line) => line.replace(/^"(.*)"$/, "$1"))
    .join(" · ");
}

/** Two short names or more, unlike a sentence, a number such as `1,200`, or a row of a markdown table. */
function mayBeHeader(line: string, delimiter: string): boolean {
  const names = line.replace(/"[^"]*"/g, "_").split(delimiter, 3);
  const [first = "", second = ""] = names;
  return (
    second.trim() !== "" &&
    !(/\d$/.test(first) && /^\d/.test(second)) &&
    !/^\s*(?:[-*>]|\d+\.) /.test(first) &&
    [first, second].every((name) => name.length <= 60 && !/["|]|[.!?]\s*$(?<!\b\w{1,3}\.\s*)/.test(name))
  );
}

function parsed(text: string, delimiter: string, linesAbove: number): Grid | null {
  const start = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n?|\\n)){${linesAbove}}`).exec(text)?.[0].length;
  let lists: string[][];
  try {
    lists = parse(text.slice(start), { delimiter, ...UNTIDY });
  } catch {
    return null;
  }
  const grid = lists.length > 1 ? gridOfBareLists(lists) : null;
  return grid?.hasHeader ? grid : null;
}

function hasDataColumn({ headings, rows }: Grid): boolean {
  if (rows.length < 2 && headings.length < 3) return false;
  if (headings.some(({ key }) => key.split(" ").length > 5)) return false;
  const top = rows.slice(0, 20);
  const isData = (cell: (typeof top)[0][0]): boolean =>
    readNumber(cell, ",") !== null || readDate(cell).kind !== "invalid";
  return headings.some((_, at) =>
    mostly(
      top.map((row) => row[at] ?? null).filter((cell) => !isBlank(cell)),
      isData,
    ),
  );
}
