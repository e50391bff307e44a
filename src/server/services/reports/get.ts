import type { Json } from "@/core/json/value";
import type { Question } from "@/core/replies/schemas";
import type { Report, Summary } from "@/core/report/schemas";
import { applyToPreview } from "@/core/settings/apply";
import { manages } from "@/server/access/policy";
import { findVisibleAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { questionOfReport } from "@/server/services/questions/find";
import { mayReply } from "@/server/services/replies/may-reply";
import { settingsOfReport } from "@/server/services/series-settings/load";
import { findVisibleReport, loadPayload } from "./find";
import { headOf, summaryOf } from "./summary";

export async function getReport(ctx: Context, id: string): Promise<Report> {
  const report = await findVisibleReport(ctx, id);
  const text = await loadPayload(ctx, report);
  const question = (await questionOfReport(ctx, id)) ?? undefined;
  return { ...headOf(report), question, payload: ctx.rawJson?.(text) ?? (JSON.parse(text) as Json) };
}

export interface ReportDetails extends Summary {
  size_bytes: number;
  series_id: string | null;
  can_manage: boolean;
  question: Question | null;
  can_reply: boolean;
}

/** All that a page needs around a report's view, at the same cost for any size of payload. */
export async function getReportDetails(ctx: Context, id: string): Promise<ReportDetails> {
  const report = await findVisibleReport(ctx, id);
  const [agent, point] = await Promise.all([
    findVisibleAgent(ctx, report.agent_name),
    ctx.db.seriesPoint.findUnique({ where: { report_seq: report.seq }, select: { series_id: true } }),
  ]);
  const summary = summaryOf(report);
  return {
    ...summary,
    preview: applyToPreview(await settingsOfReport(ctx, id), summary.preview),
    size_bytes: report.size_bytes,
    series_id: point?.series_id ?? null,
    can_manage: manages(ctx.actor, agent),
    question: await questionOfReport(ctx, id),
    can_reply: await mayReply(ctx, agent.name),
  };
}
