import { TooCostly } from "@/server/platform/workers";

/** Works on the items together or, if that is stopped, on each alone, so that one cannot hold up a job for ever. */
export async function skippingCostly<Item, Result>(
  items: Item[],
  work: (items: Item[]) => Promise<Result>,
  skipped: (item: Item, error: string) => Result,
): Promise<Result[]> {
  try {
    return [await work(items)];
  } catch (error) {
    if (!(error instanceof TooCostly)) throw error;
    if (items.length === 1) return items.map((item) => skipped(item, error.message));
    const results: Result[] = [];
    for (const item of items) results.push(...(await skippingCostly([item], work, skipped)));
    return results;
  }
}
