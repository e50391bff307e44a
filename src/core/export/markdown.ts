import type { Json } from "@/core/json/value";
import { withFenceClosed } from "@/core/text/code";
import { withoutRepeatedHeading } from "@/core/text/repeated-heading";
import { momentIn } from "@/core/values/cell";
import { formatExact } from "@/core/values/format";
import { labelOf } from "@/core/values/label";
import { isLink, isScalar, textOf } from "@/core/values/text";
import { tileWording } from "@/core/values/tile-text";
import type { Tile, TimelineEvent } from "@/core/view/blocks";
import type { WholeBlock } from "@/core/view/view";
import { columnHeading, type Sheet } from "./sheet";

export interface ReportHeading {
  title: string;
  agent_name?: string;
  report_type?: string;
  subject: string | null;
  status: string;
  period_start: string | null;
  period_end: string | null;
  created_at: string;
}

/** The whole report as GitHub-flavoured markdown. A chart is left to the table that follows it. */
export function markdownOf(report: ReportHeading, blocks: WholeBlock[]): string {
  const period = [...new Set([report.period_start, report.period_end])].filter(Boolean).join(" to ");
  const about = [
    report.agent_name,
    report.report_type,
    report.subject,
    period,
    `status ${report.status}`,
    `filed ${report.created_at}`,
  ];
  const parts = [`# ${inline(report.title)}`, inline(about.filter(Boolean).join(" · "))];

  let lastTitle: string | null = null;
  for (const block of blocks.filter(({ kind }) => kind !== "chart")) {
    // Without the rule, an untitled block would read as part of the section above it.
    if (block.title !== lastTitle) parts.push(block.title === null ? "---" : `## ${inline(block.title)}`);
    lastTitle = block.title;
    parts.push(bodyOf(block, block.title ?? (block === blocks[0] ? report.title : null)));
  }
  return `${parts.join("\n\n")}\n`;
}

function bodyOf(block: WholeBlock, heading: string | null): string {
  switch (block.kind) {
    case "kpi":
      return block.tiles.map(tileLine).join("\n");
    case "facts":
      return block.items
        .map(({ label, value, time }) => `- **${inline(label)}:** ${inline(time ?? value)}`)
        .join("\n");
    case "table":
      return block.columns.length === 0 ? "None." : tableOf(block);
    case "timeline":
      return block.events.map(eventLines).join("\n") || "None.";
    case "markdown":
      return withFenceClosed(withoutRepeatedHeading(block.text, heading).trimEnd());
    case "json":
      // No line of JSON starts with a backtick, so nothing in it can close the fence.
      return `\`\`\`json\n${readableJson(block.value)}\n\`\`\``;
    case "chart":
      return "";
  }
}

/** Indenting can make a large, deep value dozens of times its size. */
function readableJson(value: Json): string {
  const compact = JSON.stringify(value);
  return compact.length > 200_000 ? compact : JSON.stringify(value, null, 2);
}

function tileLine(tile: Tile): string {
  const { label, note } = tile;
  const shown = tileWording(tile, formatExact) ?? "–";
  return `- **${inline(label)}:** ${inline(note ? `${shown} (${note})` : shown)}`;
}

function tableOf(sheet: Sheet): string {
  const { columns, rows } = sheet;
  const shown = (cell: Json, at: number): string =>
    inline(typeof cell === "number" && columns[at] ? (momentIn(columns[at], cell)?.iso ?? cell) : cell);
  const header = columns.map((_, at) => inline(columnHeading(sheet, at)));
  const rule = columns.map(({ type }) => (type === "number" ? "--:" : "---"));
  return [header, rule, ...rows.map((row) => row.map(shown))]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

function eventLines({ ts, written, label, detail, in_label }: TimelineEvent): string {
  const details = isScalar(detail)
    ? [textOf(detail)]
    : Object.entries(detail)
        .filter(([key]) => !in_label?.includes(key))
        .map(([key, value]) => `${labelOf(key)}: ${textOf(value)}`);
  return [
    `- **${inline(written ?? ts ?? "Undated")}** ${inline(label)}`,
    ...details.filter(Boolean).map((line) => `  - ${inline(line)}`),
  ].join("\n");
}

/** A value as text that stays text: on one line, and with nothing that markdown or HTML would act on. */
function inline(value: Json): string {
  const text = textOf(value);
  if (isLink(text) && !/[|<>]/.test(text)) return `<${text}>`;
  return text
    .replace(/[\\`*[\]<|~]|&(?=#?\w{1,32};)|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#>]/gu, "\\$&")
    .replace(/\r\n?|\n/g, "<br>");
}
