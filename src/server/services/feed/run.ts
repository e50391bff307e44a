import type { Context } from "@/server/services/context";
import { cutPage, seqCursor } from "@/server/services/cursor";
import { findVisibleReport } from "@/server/services/reports/find";
import type { ReportPage } from "@/server/services/reports/list";
import { selectFeed } from "@/server/services/reports/sql/feed";
import { summaryOf } from "@/server/services/reports/summary";
import { withSettings } from "@/server/services/series-settings/load";

interface RunRequest {
  /** The run's newest report. */
  id: string;
  oldest_cursor: string;
  limit: number;
  cursor?: string;
}

/** The earlier reports that are folded into a row of the feed, newest first. */
export async function listRun(
  ctx: Context,
  { id, oldest_cursor, limit, cursor }: RunRequest,
): Promise<ReportPage> {
  const { seq, agent_name, report_type, subject, status } = await findVisibleReport(ctx, id);
  const [oldest = seq] = seqCursor.read(oldest_cursor, "oldest_cursor") ?? [];
  const found = await selectFeed(ctx.db.sql, {
    agents: [agent_name],
    type: report_type,
    subject,
    status,
    above: oldest - 1,
    below: seqCursor.read(cursor)?.[0] ?? seq,
    oldestFirst: false,
    limit: limit + 1,
  });
  const { page, next_cursor } = cutPage(found, limit, (last) => seqCursor.write(last.seq));
  return { reports: await withSettings(ctx, page.map(summaryOf)), next_cursor };
}
