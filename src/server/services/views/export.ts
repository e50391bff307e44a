import { csvOf } from "@/core/export/csv";
import { markdownOf } from "@/core/export/markdown";
import { sheetOf, type Sheet } from "@/core/export/sheet";
import { badRequest } from "@/core/refusal";
import type { WholeBlock } from "@/core/view/view";
import { findBlock, type OpenReport } from "./open";
import { workbookOf } from "./workbook";

const CONTENT_TYPES = {
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  md: "text/markdown; charset=utf-8",
  json: "application/json",
};
export type ExportFormat = keyof typeof CONTENT_TYPES;

export async function exportFile(
  report: OpenReport,
  { format, block: id }: { format: ExportFormat; block?: string },
): Promise<{ filename: string; content_type: string; base64: string }> {
  const { head, payload, view } = report;
  const block = id === undefined ? undefined : findBlock(report, id);
  let content: string | Buffer;
  if (format === "json") content = JSON.stringify({ ...head, payload });
  else if (format === "md") content = markdownOf(head, block ? [block] : view.blocks);
  else if (format === "csv") content = csvOf(findSheet(report, block));
  else content = await workbookOf(findSheet(report, block));

  const name = fileName([head.title, format === "json" ? null : block?.title].filter(Boolean).join(" - "));
  return {
    filename: `${name}.${format}`,
    content_type: CONTENT_TYPES[format],
    base64: Buffer.from(content).toString("base64"),
  };
}

function findSheet({ view }: OpenReport, asked?: WholeBlock): Sheet {
  // A report shown as JSON or as a timeline may still be a table by its shape.
  const candidates =
    asked?.kind === "chart"
      ? view.blocks.slice(view.blocks.indexOf(asked))
      : [...view.blocks, ...view.shaped];
  const block = asked && asked.kind !== "chart" ? asked : candidates.find(({ kind }) => kind === "table");
  const sheet = block && sheetOf(block);
  if (sheet) return sheet;
  throw badRequest(
    `${asked ? "block has no rows" : "This report has no table"}. Use format=md or format=json, or name a timeline, kpi or facts block.`,
  );
}

/** Safe on Windows, macOS and Linux, in any script. */
function fileName(title: string): string {
  const words = title.replace(/[\p{Cc}\p{Cf}\s<>:"/\\|?*%]+/gu, " ");
  return (
    [...words]
      .slice(0, 60)
      .join("")
      .replace(/^[ .]+|[ .]+$/g, "") || "report"
  );
}
