import type { Metric } from "@/core/fields/metric";
import { fieldsOf, type TextField } from "@/core/fields/metrics";
import { indexTerms, type SearchSource } from "@/core/search/terms";
import { outlineTables, type TableOutline } from "@/core/series/outline";
import { previewOf } from "@/core/view/preview";
import type { View } from "@/core/view/view";

/**
 * Raise this in a release that derives anything differently from the same payload. A store that was last rebuilt
 * under a lower number is then rebuilt in the background.
 */
export const DERIVED_VERSION = 1;

/**
 * What is stored beside a payload, and can be made again from it. A report's status is not: it may have been an
 * argument, and it is what the sender, webhooks and attention items were told.
 */
export interface Derived {
  preview: string;
  /** They pass through `settleMetrics` before they are stored. */
  metrics: Metric[];
  texts: TextField[];
  tables: TableOutline[];
  terms: string[];
}

export function derive(report: SearchSource, view: View): Derived {
  return {
    preview: JSON.stringify(previewOf(view, report.title)),
    ...fieldsOf(report.payload),
    tables: outlineTables(view),
    terms: indexTerms(report),
  };
}
