import { quote, Refusal } from "@/core/refusal";
import { isVisible } from "@/server/access/access";
import { linkedReport } from "@/server/access/policy";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { selectPayload, selectSummary, type SummaryRow } from "./sql/feed";

const noSuchReport = (id: string): Refusal =>
  new Refusal(
    "NOT_FOUND",
    `There is no report ${quote(id)}. It may have been deleted; list reports to find an id.`,
  );

/** A report without its payload. One that the caller may not read is missing, like any other. */
export async function findVisibleReport(ctx: Context, id: string): Promise<SummaryRow> {
  const [report, visible] = await Promise.all([
    selectSummary(ctx.db.sql, id),
    ctx.access.visibleAgentsOf(ctx.actor),
  ]);
  const mayRead = report && (isVisible(visible, report.agent_name) || report.id === linkedReport(ctx.actor));
  if (!mayRead) throw noSuchReport(id);
  return report;
}

export async function findManagedReport(ctx: Context, id: string): Promise<SummaryRow> {
  const report = await findVisibleReport(ctx, id);
  await findManagedAgent(ctx, report.agent_name);
  return report;
}

/** The stored text of a report's payload. */
export async function loadPayload(
  ctx: Context,
  report: Pick<SummaryRow, "id" | "seq" | "size_bytes">,
): Promise<string> {
  await ctx.reserveMemory?.(report.size_bytes);
  const payload = await selectPayload(ctx.db.sql, report.seq);
  if (payload === undefined) throw noSuchReport(report.id);
  return payload;
}
