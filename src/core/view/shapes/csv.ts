import { parse } from "csv-parse/sync";
import type { Grid } from "./grid";
import { gridOfBareLists } from "./named-table";

const LONGEST_HEADER = 20_000;
const FENCE = /^```[ct]sv[ \r]*\n/i;
/** Two names or more, and no space after a comma or between its digits, as a sentence or a number would have. */
const HEADER =
  /^(?:"[^"\n]{0,60}"|[^",;\t\n|]{0,60})([,;\t])(?!\d)(?:"[^"\n]{1,60}"|[^\s",;|][^",;\t\n|]{0,59})(?:\1|\r?\n)/;

const UNTIDY = {
  record_delimiter: ["\r\n", "\n"],
  trim: true,
  skip_empty_lines: true,
  skip_records_with_empty_values: true,
};

/** Comma-, semicolon- or tab-separated text as a grid, if it has a header and rows of one length. */
export function gridOfCsv(sent: string): Grid | null {
  const fence = FENCE.exec(sent)?.[0];
  const text = (fence ? sent.slice(fence.length).trimEnd().replace(/```$/, "") : sent).trim();
  const delimiter = HEADER.exec(text)?.[1];
  if (delimiter === undefined || !text.slice(0, LONGEST_HEADER).includes("\n")) return null;

  let lists: string[][];
  try {
    lists = parse(text, { delimiter, ...UNTIDY });
  } catch {
    return null;
  }
  const grid = lists.length > 1 ? gridOfBareLists(lists) : null;
  return grid?.hasHeader ? grid : null;
}
