import type { Json } from "@/core/json/value";
import type { DisplayHint } from "@/core/report/vocabulary";
import { chunksOf } from "@/core/rows/chunks";
import { keyAt, type RowKeys } from "@/core/rows/series-key";
import { byField, loneRowTables, tablesOf } from "@/core/rows/tables-of";
import { buildView } from "@/core/view/build";
import type { RowChunk } from "@/server/platform/generated/sqlite/client";
import type { SourceRow } from "./sql";

/** The position of a table that its report does not show as one. */
export const UNSHOWN = 1000;

interface Chunked {
  chunks: RowChunk[];
  /** One report that cannot be read must not hold up those after it. */
  failed: { seq: number; error: string }[];
}

/** The chunks of these reports' tables. `keys` is by series id. */
export function chunkReports({
  reports,
  keys,
}: {
  reports: SourceRow[];
  keys: Map<string, RowKeys>;
}): Chunked {
  const failed: Chunked["failed"] = [];
  const chunks = reports.flatMap((report) => {
    try {
      return chunkReport(report, keys.get(report.series_id) ?? new Map());
    } catch (error) {
      failed.push({ seq: report.seq, error: String(error) });
      return [];
    }
  });
  return { chunks, failed };
}

function chunkReport(
  { seq, report_type, display_hint, payload: text }: SourceRow,
  keys: RowKeys,
): RowChunk[] {
  const payload = JSON.parse(text) as Json;
  const shown = tablesOf(
    buildView({ report_type, display_hint: display_hint as DisplayHint | null, payload }),
  );
  return [...byField([...shown, ...loneRowTables(payload)])].flatMap(([field, table], at) =>
    chunksOf(table, keyAt(keys, field)).map((chunk) => ({
      report_seq: seq,
      field,
      position: at < shown.length ? at : UNSHOWN,
      ...chunk,
    })),
  );
}
