import type BetterSqlite3 from "better-sqlite3";

/** Pages a step: a few milliseconds of work. */
const STEP_PAGES = 200;
/** New reports soon fill this much free space, so giving it back would be wasted work. */
const SPARE_FRACTION = 0.02;

/** Merges a little of whichever part of a search index is a tenth deleted, and says whether there was any. */
function mergeStep(connection: BetterSqlite3.Database, index: string): boolean {
  const command = connection.prepare(`INSERT INTO ${index} (${index}, rank) VALUES (?, ?)`);
  const changes = connection.prepare<[], number>("SELECT total_changes()").pluck().safeIntegers(false);

  command.run("deletemerge", 10n);
  const before = changes.get() ?? 0;
  command.run("merge", BigInt(STEP_PAGES));
  // FTS5 counts the command itself as one change.
  const didWork = (changes.get() ?? 0) - before > 1;
  command.run("deletemerge", 0n);
  return didWork;
}

/** One short step towards giving deleted reports' space back to the disk. False once there is nothing to do. */
export function reclaimStep(connection: BetterSqlite3.Database): boolean {
  if (mergeStep(connection, "report_terms") || mergeStep(connection, "report_slices")) return true;

  const pages = (pragma: string): number => Number(connection.pragma(pragma, { simple: true }));
  const free = pages("freelist_count");
  if (free <= pages("page_count") * SPARE_FRACTION) return false;
  connection.exec(`PRAGMA incremental_vacuum(${STEP_PAGES})`);
  return pages("freelist_count") < free;
}
