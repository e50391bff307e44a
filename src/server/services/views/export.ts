import { csvOf } from "@/core/export/csv";
import { markdownOf } from "@/core/export/markdown";
import { sheetOf, type Sheet } from "@/core/export/sheet";
import { badRequest, Refusal } from "@/core/refusal";
import { publicHeadSchema } from "@/core/report/schemas";
import type { WholeBlock, WholeBlockOf } from "@/core/view/view";
import { findBlock, type OpenReport } from "./open";
import { selectedIndexes, type Selection } from "./rows";
import { workbookOf } from "./workbook";

export const CONTENT_TYPES = {
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  md: "text/markdown; charset=utf-8",
  json: "application/json",
};
type ExportFormat = keyof typeof CONTENT_TYPES;

const MOST_BYTES = 32 * 1024 * 1024;

interface ExportRequest extends Selection {
  format: ExportFormat;
  block?: string;
  /** For a link's visitor. */
  isPublic: boolean;
}

export async function exportFile(
  report: OpenReport,
  { format, block: id, isPublic, ...selection }: ExportRequest,
): Promise<{ filename: string; content_type: string; base64: string }> {
  const { payload, view } = report;
  const head = isPublic ? publicHeadSchema.parse(report.head) : report.head;
  const asked = id === undefined ? undefined : findBlock(report, id);
  const isFiltered = Boolean(selection.search?.trim());
  const isSelection = isFiltered || selection.sort !== undefined;
  if (isSelection && format === "json")
    throw badRequest("format=json is the whole report. With sort or search, use csv, xlsx or md.");
  const block = isSelection ? selected(report, findRows(report, asked), selection) : asked;

  let content: string | Buffer;
  if (format === "json") content = JSON.stringify({ ...head, payload });
  else if (format === "md") content = markdownOf(head, block ? [block] : view.blocks);
  else if (format === "csv") content = csvOf(findSheet(report, block));
  else content = await workbookOf(findSheet(report, block));
  if (Buffer.byteLength(content) > MOST_BYTES) {
    throw new Refusal(
      "PAYLOAD_TOO_LARGE",
      "This file would be more than 32 MiB. Use format=json, or keep fewer rows with search.",
    );
  }

  const name = fileName([head.title, format === "json" ? null : block?.title].filter(Boolean).join(" - "));
  return {
    filename: `${name}${isFiltered ? " (filtered)" : ""}.${format}`,
    content_type: CONTENT_TYPES[format],
    base64: Buffer.from(content).toString("base64"),
  };
}

type RowsBlock = WholeBlockOf<"table" | "timeline" | "kpi" | "facts">;

/** The block that was asked for, a chart's table, or by default the first table. */
function findRows({ view }: OpenReport, asked?: WholeBlock): RowsBlock {
  // A report shown as JSON or as a timeline may still be a table by its shape.
  const candidates =
    asked?.kind === "chart"
      ? view.blocks.slice(view.blocks.indexOf(asked))
      : [...view.blocks, ...view.shaped];
  const block = asked && asked.kind !== "chart" ? asked : candidates.find(({ kind }) => kind === "table");
  return block && block.kind !== "chart" && block.kind !== "json" && block.kind !== "markdown"
    ? block
    : refuse(asked);
}

function findSheet(report: OpenReport, asked?: WholeBlock): Sheet {
  return sheetOf(findRows(report, asked)) ?? refuse(asked);
}

function refuse(asked?: WholeBlock): never {
  throw badRequest(
    `${asked ? "block has no rows" : "This report has no table"}. Use format=md or format=json, or name a timeline, kpi or facts block.`,
  );
}

/** The block with only the entries that `rows` gives for the same sort and search, in the same order. */
function selected(report: OpenReport, block: RowsBlock, selection: Selection): RowsBlock {
  const indexes = selectedIndexes(report, block, selection);
  const pick = <Entry>(all: Entry[]): Entry[] =>
    indexes ? Array.from(indexes, (at) => all[at] as Entry) : all;
  switch (block.kind) {
    case "table":
      return { ...block, rows: pick(block.rows) };
    case "timeline":
      return { ...block, events: pick(block.events) };
    case "kpi":
      return { ...block, tiles: pick(block.tiles) };
    case "facts":
      return { ...block, items: pick(block.items) };
  }
}

/** Safe on Windows, macOS and Linux, in any script. */
export function fileName(title: string): string {
  const words = title.replace(/[\p{Cc}\p{Cf}\s<>:"/\\|?*%]+/gu, " ");
  return (
    [...words]
      .slice(0, 60)
      .join("")
      .replace(/^[ .]+|[ .]+$/g, "") || "report"
  );
}
