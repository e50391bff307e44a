import { isJsonObject } from "@/core/json/value";
import { LIMITS } from "@/core/limits";
import { badRequest, quote, Refusal } from "@/core/refusal";
import type { Receipt } from "@/core/report/schemas";
import { recordFirstReport } from "@/server/auth/keys/first-report";
import type { Context } from "@/server/services/context";
import { judgeAhead } from "./judge-ahead";
import { prepareInParts } from "./prepare-in-parts";
import { chargeReports } from "./rate-limit";

const CANNOT_HEAR =
  "This key only files, so it will not be given the answer. Ask the agent's owner for a new key.";

export async function fileReport(ctx: Context, report: unknown): Promise<Receipt> {
  const [receipt] = await file(ctx, [report], false);
  return receipt as Receipt;
}

/** Files a report that names its agent. The name only confirms what the key says. */
export function fileReportAs(ctx: Context, sent: unknown): Promise<Receipt> {
  const { name, ...report } = isJsonObject(sent) ? sent : { name: undefined };
  if (ctx.actor.kind === "agent" && name !== ctx.actor.name) {
    throw new Refusal(
      "FORBIDDEN",
      `This key files as "${ctx.actor.name}", not as ${quote(name)}. Use that agent's own key.`,
    );
  }
  return fileReport(ctx, report);
}

export async function fileBatch(ctx: Context, batch: unknown): Promise<{ receipts: Receipt[] }> {
  const reports = isJsonObject(batch) ? batch.reports : undefined;
  if (!Array.isArray(reports))
    throw badRequest('reports is required, as a list. Send {"reports": [{…}, {…}]}.');
  if (reports.length > LIMITS.batchReports) {
    throw new Refusal(
      "PAYLOAD_TOO_LARGE",
      `reports holds ${reports.length}, and a batch may hold 1,000. Split it.`,
    );
  }
  return { receipts: await file(ctx, reports, true) };
}

async function file(ctx: Context, sent: unknown[], isBatch: boolean): Promise<Receipt[]> {
  const { actor: agent, idempotencyKey } = ctx;
  if (agent.kind !== "agent") {
    throw new Refusal(
      "FORBIDDEN",
      "Only agents file reports. Use an agent's key, from its page under Agents.",
    );
  }

  const sender = { agentName: agent.name, now: ctx.clock.now().getTime() };
  const reports = await prepareInParts(ctx, { reports: sent, sender, isBatch, idempotencyKey });

  if (agent.filesOnly) for (const { question, warnings } of reports) if (question) warnings.push(CANNOT_HEAR);

  await chargeReports(ctx, agent, reports);
  await judgeAhead(ctx, agent, reports);
  const takesReplies = (): boolean =>
    !agent.filesOnly && reports.every((report) => report.with_replies) && !ctx.request?.hasEnded();
  const receipts = await ctx.filing.commit({ agent, reports, isBatch, takesReplies });
  await recordFirstReport(ctx, agent, receipts);
  return receipts;
}
