import { clip } from "@/core/values/text";
import { meaningOf } from "./shapes/keys";
import { TITLE_SEPARATOR } from "./shapes/place";

const LONGEST_LABEL = 160;

/**
 * The metric behind a tile. It depends only on the tile's own place, so it stays the same when other
 * parts of the report come and go: "Errors" under "Metrics", but "API › Errors" under "API".
 */
export function metricLabel(blockTitle: string | null, tileLabel: string): string {
  const path = blockTitle?.split(TITLE_SEPARATOR, 8).filter((step) => !meaningOf(step).general) ?? [];
  return clip([...path, tileLabel].join(TITLE_SEPARATOR), LONGEST_LABEL);
}
