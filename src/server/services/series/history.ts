import { sparksOf, type Spark } from "@/core/trends/sparks";
import type { FieldStats } from "@/core/trends/summary";
import type { Context } from "@/server/services/context";
import { readNumbers } from "@/server/services/numbers/read";
import type { PointPosition } from "./sql/points";

const SPARK_LENGTH = 16;

/** The last few values of a series' first metrics: up to its latest report, or up to the one given. */
export async function loadSparks(
  ctx: Context,
  series_id: string,
  most: number,
  upTo?: PointPosition,
): Promise<Spark[]> {
  const history: FieldStats[][] = [];
  for await (const summary of readNumbers(ctx, { series_id, upTo, rowsARead: SPARK_LENGTH })) {
    if (history.push(summary.fields) === SPARK_LENGTH) break;
  }
  return sparksOf(history, most);
}
