import { addRule } from "@/server/services/attention/rules";
import type { Context } from "@/server/services/context";
import { addMyNumber } from "@/server/services/my-numbers/change";
import { createReportLink } from "@/server/services/public-links/create";
import { updateSettings } from "@/server/services/series-settings/update";
import { LATENCY_RULE } from "./fleet/operations";

/** Sets up what a person would have by now: a limit, which way is good, their own numbers, and a link. */
export async function addVisitorsChoices(ctx: Context): Promise<void> {
  const idOf = async (report_type: string): Promise<string> =>
    (await ctx.db.series.findFirstOrThrow({ where: { report_type } })).id;
  const { report_type, ...rule } = LATENCY_RULE;
  const health = await idOf(report_type);
  const revenue = await idOf("finance.daily_revenue");
  const leads = await idOf("prospector.weekly_leads");

  await addRule(ctx, health, { ...rule, below: null });
  await updateSettings(ctx, { id: revenue, numbers: [{ metric: "Revenue", good: "up" }], tables: [] });

  const numbers = [
    { name: "Yesterday's revenue", series_id: revenue, metric: "Revenue" },
    { name: "Recurring revenue", report_type: "success.account_health", metric: "Monthly revenue" },
    { name: "Pipeline", series_id: leads, block: "leads", metric: "Deal size" },
    { name: "Latency", series_id: health, metric: "Latency" },
    { name: "Model cost", series_id: health, metric: "Cost", show: "today" as const },
  ];
  for (const number of numbers) await addMyNumber(ctx, { show: "latest", ...number });

  const { id } = await ctx.db.report.findFirstOrThrow({
    where: { report_type: "recon.competitor_changes" },
    orderBy: { seq: "desc" },
    select: { id: true },
  });
  await createReportLink(ctx, { id, label: "The board", expires_in_days: 30 });
}
