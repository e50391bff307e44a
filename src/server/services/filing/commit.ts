import { Refusal } from "@/core/refusal";
import type { Receipt } from "@/core/report/schemas";
import type { Transaction } from "@/server/platform/db/database";
import { timeOrderedId } from "@/server/platform/random";
import type { CommitContext } from "@/server/services/commit-context";
import { loadOpenFingerprints, refusalToAsk } from "@/server/services/questions/ask";
import { addRepliesToReceipt } from "@/server/services/replies/give";
import { conflictWith, loadFirstUses, scopedKey, type FirstUse } from "./idempotency";
import { inBatch, type PreparedReport } from "./prepare";
import { selectAgents, type FilingAgent } from "./sql";
import { storeReports } from "./store";
import type { Accepted, Filing } from "./types";

/** Decides each filing, then stores all the accepted reports together. */
export async function commitFilings<Each extends Filing>(
  ctx: CommitContext,
  tx: Transaction,
  filings: Each[],
): Promise<Map<Each, Receipt[] | Refusal>> {
  const now = ctx.clock.now();
  const created_at = now.toISOString();
  const rows = await selectAgents(
    tx.sql,
    filings.map(({ agent }) => agent.name),
  );
  const agents = new Map(rows.map((agent) => [agent.uid, agent]));
  const firstUses = await loadFirstUses(tx, filings);
  const openFingerprints = await loadOpenFingerprints(tx, filings, now);
  const accepted: Accepted[] = [];

  function accept(agent: FilingAgent, report: PreparedReport): Accepted {
    const id = timeOrderedId(now);
    const receipt: Receipt = {
      success: true,
      report_id: id,
      agent_name: agent.name,
      report_type: report.report_type,
      created_at,
      url: `${ctx.settings.publicUrl}/reports/${id}`,
      rendered_as: report.rendered_as,
      warnings: [...report.warnings],
    };
    return { agent, report, receipt };
  }

  function decide(filing: Filing): Receipt[] | Refusal {
    const agent = agents.get(filing.agent.uid);
    if (!agent)
      return new Refusal(
        "UNAUTHORIZED",
        `The agent "${filing.agent.name}" was deleted, and its keys with it.`,
      );

    const fresh: Accepted[] = [];
    const freshUses = new Map<string, FirstUse>();
    const open = new Set(openFingerprints.get(agent.name));
    const receipts: Receipt[] = [];
    for (const [index, report] of filing.reports.entries()) {
      const key = report.idempotency_key && scopedKey(agent.name, report.idempotency_key);
      const first = key && (freshUses.get(key) ?? firstUses.get(key));
      if (first) {
        const conflict = conflictWith(first, report);
        if (conflict) return filing.isBatch ? inBatch(conflict, index) : conflict;
        receipts.push({ ...first.receipt, duplicate: true });
      } else {
        const refusal = report.question && refusalToAsk(report.question, open, now);
        if (refusal) return filing.isBatch ? inBatch(refusal, index) : refusal;
        if (report.question) open.add(report.question.fingerprint);
        const entry = accept(agent, report);
        fresh.push(entry);
        receipts.push(entry.receipt);
        if (key) freshUses.set(key, { content_hash: report.content_hash, receipt: entry.receipt });
      }
    }

    accepted.push(...fresh);
    openFingerprints.set(agent.name, open);
    for (const [key, use] of freshUses) firstUses.set(key, use);
    return receipts;
  }

  const outcomes = new Map(filings.map((filing) => [filing, decide(filing)]));
  if (accepted.length > 0) await storeReports(ctx, tx, accepted, now);

  // After the reports are stored, so that the receipts that are kept for retries quote no one.
  for (const [filing, outcome] of outcomes) {
    const [agent, receipt] = [agents.get(filing.agent.uid), Array.isArray(outcome) && outcome[0]];
    if (agent && receipt && (agent.has_replies || receipt.duplicate) && filing.takesReplies())
      await addRepliesToReceipt(ctx, tx, receipt, Boolean(agent.has_replies));
  }
  return outcomes;
}
