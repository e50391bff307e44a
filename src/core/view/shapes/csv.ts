import { parse } from "csv-parse/sync";
import type { Json } from "@/core/json/value";
import { readDate } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isBlank } from "@/core/values/text";
import { gridOfLists, mostly, type Grid } from "./grid";
import { gridOfBareLists } from "./named-table";

const LONGEST_HEADER = 20_000;
const LINES_ABOVE = 6;
const TRIED_ROWS = 20;
const LONGEST_TITLE = 240;
const FENCE = /^```[ct]sv[ \r]*\n/i;
const SEPARATOR_LINE = /^"?sep=([^\w\s"]|\t)"?[ \r]*\n/i;
/** A year, a month or a date, which may head a column though it reads as data. */
const PERIOD = /^(?:19|20)\d\d(?:-\d\d){0,2}$/;
const DELIMITERS = ["\t", ";", ","];

const UNTIDY = {
  record_delimiter: ["\r\n", "\n", "\r"],
  trim: true,
  skip_empty_lines: true,
  skip_records_with_empty_values: true,
};

/** Comma-, semicolon- or tab-separated text as a grid, if it has a header and rows of one length. */
export function gridOfCsv(sent: string, spare?: number): Grid | null {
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
      // Only the first rows are tried, so that long text is parsed once at most.
      const top = parsed(text, delimiter, at, { to: TRIED_ROWS, spare });
      if (!top) continue;
      // Sentences have commas too, so what looks like prose must prove itself by its header or a column of data.
      const looksLikeProse = !declared && (title !== "" || header.includes(`${delimiter} `));
      if (looksLikeProse && !hasDataColumn(top) && !(title === "" && hasKeysForHeader(top))) return null;
      const grid = parsed(text, delimiter, at, { spare });
      return grid && { ...grid, ...(title && { title }), ...(delimiter === "," && { decimal: "." }) };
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

function parsed(
  text: string,
  delimiter: string,
  linesAbove: number,
  { to, spare }: { to?: number; spare?: number },
): Grid | null {
  const start = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n?|\\n)){${linesAbove}}`).exec(text)?.[0].length;
  let lists: string[][];
  try {
    lists = parse(text.slice(start), { delimiter, to, ...UNTIDY });
  } catch {
    return null;
  }
  // Some programs end every line with the delimiter.
  if (lists.every((list) => list.length > 2 && list.at(-1) === "")) for (const list of lists) list.pop();
  const [header = [], ...rows] = lists;
  if (rows.length === 0) return null;
  const grid = gridOfBareLists(lists, spare);
  if (grid.hasHeader) return grid;
  const isPivot =
    /^\p{L}/u.test(header[0] ?? "") &&
    header.length > 2 &&
    header.slice(1).every((name) => PERIOD.test(name)) &&
    !rows.some((row) => PERIOD.test(row[1] ?? ""));
  return isPivot
    ? {
        ...gridOfLists(
          rows,
          header.map((key) => ({ key })),
          spare,
        ),
        hasHeader: true,
      }
    : null;
}

function hasKeysForHeader({ headings, rows }: Grid): boolean {
  const name = headings.length > 2 ? /^\w+$/ : /^[a-z]\w*$/;
  return rows.length > 1 && headings.every(({ key }) => name.test(key));
}

function hasDataColumn({ headings, rows }: Grid): boolean {
  if (rows.length < 2 && headings.length < 3) return false;
  if (headings.some(({ key }) => key.split(" ").length > 5)) return false;
  const isData = (cell: Json): boolean => readNumber(cell, ",") !== null || readDate(cell).kind !== "invalid";
  return headings.some((_, at) =>
    mostly(
      rows.map((row) => row[at] ?? null).filter((cell) => !isBlank(cell)),
      isData,
    ),
  );
}
