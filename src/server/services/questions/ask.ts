import { messageOf } from "@/core/attention/sentences";
import { LIMITS } from "@/core/limits";
import { badRequest, Refusal } from "@/core/refusal";
import { onOneLine } from "@/core/replies/text";
import type { Transaction } from "@/server/platform/db/database";
import type { Question, QuestionReport } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";
import { recordChanges } from "@/server/services/attention/record";
import type { CommitContext } from "@/server/services/commit-context";
import type { PreparedQuestion } from "@/server/services/filing/prepare";
import type { Filing, Stored } from "@/server/services/filing/types";
import { questionOf } from "./describe";

// These run inside the shared commit, and make no query unless one of its reports asks something.

async function loadOpenQuestions(tx: Transaction, agents: string[], now: Date): Promise<Question[]> {
  if (agents.length === 0) return [];
  return tx.question.findMany({
    where: {
      agent_name: { in: agents },
      state: "open",
      OR: [{ answer_by: null }, { answer_by: { gt: now } }],
    },
  });
}

/** The fingerprints of the open questions of each agent that asks one. */
export async function loadOpenFingerprints(
  tx: Transaction,
  filings: Filing[],
  now: Date,
): Promise<Map<string, Set<string | null>>> {
  const asking = filings.filter(({ reports }) => reports.some(({ question }) => question));
  const open = new Map(asking.map(({ agent }) => [agent.name, new Set<string | null>()]));
  for (const { agent_name, fingerprint } of await loadOpenQuestions(tx, [...open.keys()], now))
    open.get(agent_name)?.add(fingerprint);
  return open;
}

/** Why a question cannot be asked, given the fingerprints of those that its agent has open. */
export function refusalToAsk(
  { fingerprint, answer_by }: PreparedQuestion,
  open: Set<string | null>,
  now: Date,
): Refusal | undefined {
  if (answer_by && new Date(answer_by) <= now) {
    return badRequest(
      `answer_by (${answer_by}) has passed: it is now ${now.toISOString()}. Send a later time, or a span such as "2 hours".`,
    );
  }
  if (open.has(fingerprint) || open.size < LIMITS.openQuestions) return undefined;
  return new Refusal(
    "CONFLICT",
    `This agent has ${LIMITS.openQuestions} open questions, which is the limit, so the report was not filed. ` +
      "Withdraw one, wait for answers, or file it without a question.",
  );
}

/** Opens each report's question, outside its series' monitor so that no later report can close it. */
export async function openQuestions(
  ctx: CommitContext,
  tx: Transaction,
  stored: Stored[],
  now: Date,
): Promise<void> {
  const asking = stored.flatMap((entry) =>
    entry.report.question ? { entry, ...entry.report.question } : [],
  );
  if (asking.length === 0) return;
  const agents = asking.map(({ entry }) => entry.agent.name);
  const open = new Map((await loadOpenQuestions(tx, agents, now)).map((row) => [row.fingerprint, row]));

  const opened: { entry: Stored; row: Question }[] = [];
  const links: QuestionReport[] = [];
  for (const { entry, ...asked } of asking) {
    const same = open.get(asked.fingerprint);
    const row = same ?? newRow(entry, asked);
    if (same) entry.receipt.warnings.push(repeatWarning(same));
    else opened.push({ entry, row });
    open.set(row.fingerprint, row);
    links.push({ report_id: entry.receipt.report_id, report_seq: entry.seq, question_id: row.id });
  }

  await tx.sql.insert(
    "questions",
    opened.map(({ row }) => row),
  );
  await tx.sql.insert("question_reports", links);
  const points = await tx.seriesPoint.findMany({
    where: { report_seq: { in: opened.map(({ entry }) => entry.seq) } },
    select: { report_seq: true, series_id: true },
  });
  const seriesIds = new Map(points.map((point) => [point.report_seq, point.series_id]));
  const openings = opened.map(({ entry, row }) =>
    openingOf(entry, seriesIds.get(entry.seq) as string, row, now),
  );
  await recordChanges(ctx, tx, openings, now);
}

function newRow({ agent, receipt }: Stored, asked: PreparedQuestion): Question {
  return {
    id: randomId(),
    agent_name: agent.name,
    report_id: receipt.report_id,
    text: asked.text,
    options: JSON.stringify(asked.options),
    fingerprint: asked.fingerprint,
    answer_by: asked.answer_by === null ? null : new Date(asked.answer_by),
    state: "open",
    closed_at: null,
    redacted_at: null,
  };
}

function repeatWarning({ report_id, answer_by }: Question): string {
  const deadline = answer_by ? `until ${answer_by.toISOString()}` : "with no answer_by";
  return `This question is already open, ${deadline}, from report ${report_id}. Its one reply serves both reports.`;
}

function openingOf(
  entry: Stored,
  seriesId: string,
  row: Question,
  now: Date,
): Parameters<typeof recordChanges>[2][number] {
  const { report_type, subject, status, title } = entry.report;
  const series = { id: seriesId, agent_name: row.agent_name, report_type, subject };
  const question = questionOf({ ...row, reply: null }, now);
  const asked = onOneLine(question.text);
  // A warning gets no item of its own, so this one must say what is wrong.
  const message = messageOf(series, status === "warning" && title !== asked ? `${asked} (${title})` : asked);
  const opened = { kind: "question", severity: "warning", message, report_id: row.report_id } as const;
  return { series, changes: [{ id: row.id, opened, question }] };
}
