import type { Actor } from "@/server/access/actor";
import type { Transaction } from "@/server/platform/db/database";
import { notify } from "@/server/platform/events";
import type { Prisma, Report } from "@/server/platform/generated/sqlite/client";
import { redactDeletedReports } from "@/server/services/attention/redact";
import type { CommitContext } from "@/server/services/commit-context";
import { removeNotesOf } from "@/server/services/notes/remove";
import { dropSummariesOver } from "@/server/services/numbers/sql";
import { endPublicLinks } from "@/server/services/public-links/end";
import { removeQuestionsOf } from "@/server/services/questions/remove";
import { compactSearch } from "@/server/services/search/compact";
import { refreshLatest } from "@/server/services/series/sql/tracking";
import { recordUsage } from "@/server/services/storage/sql";
import { inSteps } from "@/server/services/workload/in-steps";

const CHUNK_REPORTS = 200;
const CHUNK_BYTES = 8 * 1024 * 1024;
/** The search index is compacted as we go: one step over an index that is nearly all deleted would stall filing. */
const CHUNKS_BETWEEN_COMPACTING = 20;

const REMOVABLE = { seq: true, id: true, agent_name: true, search_slices: true, size_bytes: true } as const;
type Removable = Pick<Report, keyof typeof REMOVABLE>;

/** The one way that reports go: from the store, search and their series together. */
export async function removeReports(
  platform: CommitContext & { actor: Actor },
  tx: Transaction,
  reports: Removable[],
): Promise<void> {
  const seqs = reports.map((report) => report.seq);
  await tx.sql.search.remove(reports);
  await dropSummariesOver(tx.sql, seqs);
  await endPublicLinks(platform, tx, { report: { seq: { in: seqs } } }, "Its report was deleted.");
  await tx.report.deleteMany({ where: { seq: { in: seqs } } });
  await recordUsage(tx.sql, reports, -1);
  await refreshLatest(
    tx.sql,
    reports.map((report) => report.agent_name),
    seqs,
    platform.clock.now(),
  );
  const ids = reports.map((report) => report.id);
  await removeQuestionsOf(platform, tx, ids);
  await removeNotesOf(platform, tx, reports);
  await redactDeletedReports(tx, ids);

  const notices = reports.map(({ id, agent_name }) => ({ report_id: id, agent_name }));
  notify(platform, tx, "agent_report_deleted", notices);
}

interface Removal {
  /** Asked in each chunk's transaction. Null ends the removal. */
  where(tx: Transaction): Promise<Prisma.ReportWhereInput | null>;
  /** Runs in each chunk's transaction, while its reports are still there. */
  beforeChunk?(tx: Transaction, seqs: number[]): Promise<void>;
  /** Runs in each chunk's transaction, with how many have gone so far and whether that is all. */
  onChunk(tx: Transaction, progress: { removed: number; isLast: boolean }): Promise<void>;
  signal?: AbortSignal;
}

/** Removes many reports, oldest first, in transactions short enough for filing to go on between them. */
export async function removeInChunks(
  platform: CommitContext & { actor: Actor },
  { where, beforeChunk, onChunk, signal }: Removal,
): Promise<number> {
  let removed = 0;
  let isLast = false;
  let chunks = 0;
  await inSteps(async () => {
    await platform.db.write(async (tx) => {
      const toRemove = await where(tx);
      const next = { select: REMOVABLE, orderBy: { created_at: "asc" }, take: CHUNK_REPORTS } as const;
      const oldest = toRemove ? await tx.report.findMany({ where: toRemove, ...next }) : [];
      let bytes = 0;
      const chunk = oldest.filter((report) => (bytes += report.size_bytes) <= CHUNK_BYTES);
      if (chunk.length > 0) {
        await beforeChunk?.(
          tx,
          chunk.map(({ seq }) => seq),
        );
        await removeReports(platform, tx, chunk);
      }

      removed += chunk.length;
      isLast = chunk.length === oldest.length && oldest.length < CHUNK_REPORTS;
      await onChunk(tx, { removed, isLast });
    });
    if (isLast ? removed > 1 : ++chunks % CHUNKS_BETWEEN_COMPACTING === 0)
      await compactSearch(platform, signal);
    return !isLast;
  }, signal);
  return removed;
}
