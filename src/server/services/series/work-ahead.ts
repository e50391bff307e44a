import type { Series } from "@/server/platform/generated/sqlite/client";

const BASIS = ["latest_seq", "memory", "rules", "settings"] as const;

/**
 * Does slow work on a series before the write that needs its result, since filing waits for every write. The function
 * that it gives is for the write, and does the work again only if the series has changed in between.
 */
export async function workAhead<Result>(
  expected: Series,
  work: (series: Series) => Promise<Result>,
): Promise<(series: Series) => Promise<Result>> {
  const result = work(expected);
  // A refusal too holds only for the series as it was.
  await Promise.allSettled([result]);
  return (series) => (BASIS.every((column) => series[column] === expected[column]) ? result : work(series));
}
