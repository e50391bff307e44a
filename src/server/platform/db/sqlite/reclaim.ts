import type BetterSqlite3 from "better-sqlite3";

/** Pages a step: a few milliseconds of work. */
const STEP_PAGES = 200;
/** New reports soon fill this much free space, so giving it back would be wasted work. */
const SPARE_FRACTION = 0.02;

/** One short step towards giving deleted reports' space back to the disk. False once there is nothing to do. */
export function reclaimStep(connection: BetterSqlite3.Database): boolean {
  const pages = (pragma: string): number => Number(connection.pragma(pragma, { simple: true }));
  const free = pages("freelist_count");
  if (free <= pages("page_count") * SPARE_FRACTION) return false;
  connection.exec(`PRAGMA incremental_vacuum(${STEP_PAGES})`);
  return pages("freelist_count") < free;
}
