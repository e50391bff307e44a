import { patternsOf } from "@/core/search/matches";
import type { OpenReport } from "./open";
import { searchableTexts, selectedIndexes } from "./rows";

export interface TextHit {
  block: string;
  part: number;
}

/** The first part of a report's texts that holds most of a search. Null if none has any, or if rows above it match. */
export function findInText(report: OpenReport, query: { search: string; timezone?: string }): TextHit | null {
  const patterns = patternsOf(query.search);
  let best: { hit: TextHit | null; score: number } = { hit: null, score: 0 };
  for (const block of report.view.blocks) {
    if (
      (block.kind === "table" || block.kind === "timeline") &&
      selectedIndexes(report, block, query)?.length
    )
      break;
    if (block.kind !== "markdown") continue;
    for (const [part, text] of searchableTexts(report, block).entries()) {
      const score = patterns.filter((pattern) => text.search(pattern) >= 0).length;
      if (score > best.score) best = { hit: { block: block.id, part }, score };
      if (score === patterns.length) return best.hit;
    }
  }
  return best.hit;
}
