import type { Part } from "@/core/messages/message";
import type { ReportHead } from "@/core/report/schemas";
import type { Settings } from "@/core/settings/settings";
import type { Block } from "@/core/view/blocks";
import { firstPage, firstPages } from "@/core/view/first-page";
import { jsonSize } from "@/core/view/json-size";
import { payloadPage, type PayloadPage } from "@/core/view/payload-page";
import { findNamedRow, locateRows, rowName } from "@/server/services/rows/row-name";
import { remember } from "./cache";
import { exportFile } from "./export";
import { findInText } from "./find-in-text";
import { findBlock, openReport, RAW_BLOCK, type OpenReport } from "./open";
import { viewOfRow } from "./row-view";
import { pageOfRows } from "./rows";
import { pageOfSelection } from "./selection-page";

const queries = {
  view: ({ cacheKey, view }: OpenReport): Block[] =>
    remember(
      `${cacheKey} view`,
      () => firstPages(view.blocks),
      (blocks) => jsonSize(blocks, Infinity) * 4,
    ),
  rowView: viewOfRow,
  raw: (report: OpenReport): Block => firstPage(findBlock(report, RAW_BLOCK)),
  rows: pageOfRows,
  find: findInText,
  payloadPage: (
    { payload }: OpenReport,
    { offset, budget }: { offset: number; budget: number },
  ): PayloadPage | null => payloadPage(payload, offset, budget),
  selectionPage: pageOfSelection,
  export: exportFile,
  rowName,
  locateRows,
  findNamedRow,
  // Loaded on first use: it brings a Markdown parser that nothing else on the server needs.
  messageParts: async ({ view }: OpenReport): Promise<Part[]> =>
    (await import("@/core/messages/from-view")).partsOfView(view),
};
export type ReportQueries = typeof queries;

export interface ReportQuery {
  name: keyof ReportQueries;
  input: unknown;
  head: ReportHead;
  settings: Settings;
  /** The payload's text. It is sent only after a first try without it finds that the report is not in memory. */
  text?: string;
}

/** Runs on the thread that caches the report. Null means that it is not cached, and needs its text. */
export async function runReportQuery({
  name,
  input,
  head,
  settings,
  text,
}: ReportQuery): Promise<{ answer: unknown } | null> {
  const report = openReport(head, settings, text);
  return report ? { answer: await queries[name](report, input as never) } : null;
}
