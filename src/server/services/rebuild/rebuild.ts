import { badRequest } from "@/core/refusal";
import { DERIVED_VERSION } from "@/core/report/derive";
import type { Database } from "@/server/platform/db/database";
import { sql } from "@/server/platform/db/sql";
import type { Platform } from "@/server/platform/platform";
import { discardSummaries } from "@/server/services/numbers/summarize";
import { indexNextRows, restartRowIndex } from "@/server/services/rows/index-rows";
import { compactSearch } from "@/server/services/search/compact";
import { indexNextSlice } from "@/server/services/search/index-reports";
import { inSteps } from "@/server/services/workload/in-steps";
import { runTask } from "@/server/services/workload/run";
import { skippingCostly } from "@/server/services/workload/skip-costly";
import { saveRebuilt } from "./save";
import { selectBatch } from "./sql";

// A rebuild works from the newest report to the oldest. Its place is stored with each batch, so any process can
// carry it on, and several can work on it at once. Reports that are filed meanwhile lie above it and need nothing.

const REPORTS_A_BATCH = 50;
const BATCHES_BETWEEN_COMPACTING = 80;

export interface Outcome {
  /** How many reports it had before it, less those that failed. */
  reports: number;
  /** The ids of reports that could not be read. They keep what was derived before. */
  failed: string[];
}

interface Options {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

function readPlace(
  db: Pick<Database, "store">,
): Promise<{ derived_version: number; rebuild_below: number | null }> {
  return db.store.findFirstOrThrow({ select: { derived_version: true, rebuild_below: true } });
}

/** The background job. It starts a rebuild after an upgrade, and finishes one that was cut short. */
export async function rebuildIfDue(platform: Platform, signal?: AbortSignal): Promise<void> {
  const { derived_version, rebuild_below } = await readPlace(platform.db);
  if (derived_version > DERIVED_VERSION) return;
  if (derived_version === DERIVED_VERSION && rebuild_below === null) return;
  const { reports } = await rebuild(platform, { signal });
  if (reports > 0 && !signal?.aborted) platform.log.info({ reports }, "rebuild finished");
}

/** Derives everything again from the payloads, or carries on with the rebuild that is under way. */
export async function rebuild(platform: Platform, { signal, onProgress }: Options = {}): Promise<Outcome> {
  const { db } = platform;
  let below: number | null = await begin(db);
  const total = await db.report.count({ where: { seq: { lt: below } } });
  const failed: string[] = [];
  let [done, batches] = [0, 0];
  onProgress?.(done, total);

  await inSteps(async () => {
    if (below === null) return false;
    const from = below;
    below = await rebuildBatch(platform, from, failed);
    // Counted from the stored place, which another process may have moved as well.
    done += await db.report.count({ where: { seq: { lt: from, gte: below ?? 0 } } });
    onProgress?.(below === null ? total : done, total);

    await inSteps(() => indexNextSlice(platform), signal);
    if (below === null || ++batches % BATCHES_BETWEEN_COMPACTING === 0) await compactSearch(platform, signal);
    return below !== null;
  }, signal);
  await inSteps(() => indexNextRows(platform), signal);
  return { reports: done - failed.length, failed };
}

/** Resolves to the seq below which reports are still to be rebuilt. */
function begin(db: Database): Promise<number> {
  return db.write(async (tx) => {
    const { derived_version, rebuild_below } = await readPlace(tx);
    if (derived_version > DERIVED_VERSION)
      throw badRequest("This store was last rebuilt by a newer Debrief. Rebuild it with that version.");
    if (derived_version === DERIVED_VERSION && rebuild_below !== null) return rebuild_below;

    const newest = await tx.report.findFirst({ select: { seq: true }, orderBy: { seq: "desc" } });
    const below = (newest?.seq ?? 0) + 1;
    await restartRowIndex(tx);
    await discardSummaries(tx);
    await tx.store.updateMany({ data: { derived_version: DERIVED_VERSION, rebuild_below: below } });
    return below;
  });
}

/** Payloads are read and derived outside the transaction, which only writes. Resolves to the new place. */
async function rebuildBatch(platform: Platform, from: number, failed: string[]): Promise<number | null> {
  const { reports, bytes, below } = await selectBatch(platform.db.sql, sql`seq < ${from}`, REPORTS_A_BATCH);
  const derived = await skippingCostly(
    reports,
    (some) => runTask(platform, { pool: "rebuilding", bytes }, "deriveStored", some),
    ({ id }, error) => ({ rebuilt: [], failed: [{ id, error }] }),
  );

  return platform.db.write(async (tx) => {
    const { derived_version, rebuild_below } = await readPlace(tx);
    // Another process got here first: a newer release, which takes over, or one that has saved this batch.
    if (derived_version !== DERIVED_VERSION) return null;
    if (rebuild_below !== from) return rebuild_below;

    await saveRebuilt(
      platform,
      tx,
      derived.flatMap(({ rebuilt }) => rebuilt),
    );
    await tx.store.updateMany({ data: { rebuild_below: below } });
    for (const { id, error } of derived.flatMap((each) => each.failed)) {
      platform.log.error({ report_id: id, error }, "report could not be rebuilt");
      failed.push(id);
    }
    return below;
  });
}
