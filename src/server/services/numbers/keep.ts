import { keptDayOf, keptPartOf } from "@/core/trends/kept";
import { comparePlaces } from "@/core/trends/place";
import { mergeSummaries, type Summary } from "@/core/trends/summary";
import type { Transaction } from "@/server/platform/db/database";
import type { KeptNumbers } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { inSlices, pace } from "@/server/services/workload/pace";
import { saveKept, selectExpiringPoints } from "./sql";
import { summariesOfPoints } from "./summarize";

type Slot = Omit<KeptNumbers, "summary"> & { summary: Summary };

/**
 * Keeps the numbers of reports that are about to expire. Most are added to their day. A report on whole days, or
 * one that corrects or is corrected, is kept by its period instead, so that it can still replace or be replaced.
 */
export async function keepNumbers(platform: Platform, tx: Transaction, seqs: number[]): Promise<void> {
  const points = await selectExpiringPoints(tx.sql, seqs);
  const summaries: Summary[] = [];
  await inSlices(points, async (slice) => summaries.push(...(await summariesOfPoints(platform, slice))));
  const slots = new Map<string, Slot>();

  for (const [index, { series_id, at, report_seq, period, filed_at, shared }] of points.entries()) {
    await pace();
    const summary = keptPartOf(summaries[index] as Summary);
    const isByPeriod = period !== null && (shared === 1 || summary.dates !== undefined);
    const slot = isByPeriod ? period : keptDayOf(summary);
    const added = { series_id, slot, at, report_seq, filed_at, summary };

    const key = `${series_id} ${slot}`;
    const known = slots.get(key) ?? (await findSlot(tx, series_id, slot));
    if (!known) slots.set(key, added);
    else if (!isByPeriod) slots.set(key, mergeSlots(known, added));
    else if (report_seq > known.report_seq) slots.set(key, added);
  }

  const rows = [...slots.values()].map((slot) => ({ ...slot, summary: JSON.stringify(slot.summary) }));
  await saveKept(tx.sql, rows);
}

async function findSlot(tx: Transaction, series_id: string, slot: string): Promise<Slot | null> {
  const row = await tx.keptNumbers.findUnique({ where: { series_id_slot: { series_id, slot } } });
  return row && { ...row, summary: JSON.parse(row.summary) as Summary };
}

function mergeSlots(a: Slot, b: Slot): Slot {
  const [newer, older] = comparePlaces(a.summary.newest, b.summary.newest) > 0 ? [a, b] : [b, a];
  const filed_at = a.filed_at > b.filed_at ? a.filed_at : b.filed_at;
  return { ...newer, filed_at, summary: mergeSummaries(newer.summary, older.summary) };
}
