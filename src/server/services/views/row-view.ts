import { Refusal } from "@/core/refusal";
import type { Block } from "@/core/view/blocks";
import { firstPages } from "@/core/view/first-page";
import { cellBlocks } from "@/core/view/row-blocks";
import { findBlock, type OpenReport } from "./open";

/** The blocks inside one row of a table, each with its first page. */
export function viewOfRow(report: OpenReport, { block, index }: { block?: string; index: number }): Block[] {
  const table =
    block === undefined ? report.view.blocks.find(({ kind }) => kind === "table") : findBlock(report, block);
  if (table?.kind !== "table" || index >= table.rows.length)
    throw new Refusal(
      "NOT_FOUND",
      `There is no row ${index} here. Name a table in block, and count its rows from 0.`,
    );
  return firstPages(table.columns.flatMap((_, column) => cellBlocks(table, index, column)));
}
