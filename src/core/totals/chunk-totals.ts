import { stepOf } from "@/core/fields/field";
import { type Metric, pairMetrics } from "@/core/fields/metric";
import { readChunk } from "@/core/rows/chunks";
import { sumOfColumn } from "./column-totals";

/** The total of one column of a stored table, as a metric. An empty list if the table lacks it. */
export function totalsOfChunks(query: {
  chunks: string[];
  column: Pick<Metric, "field" | "path">;
}): Metric[] {
  const parts = query.chunks.map(readChunk);
  const table = { columns: parts[0]?.columns ?? [], rows: parts.flatMap(({ rows }) => rows) };
  const fields = table.columns.map(({ key, label }, at) => ({ field: stepOf(key), path: key, label, at }));
  const [found] = pairMetrics([query.column], fields);
  const total = found && sumOfColumn(table, found.at);
  return total ? [{ field: found.field, path: found.path, label: found.label, kind: "cell", ...total }] : [];
}
