import { z } from "zod";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { QUESTION_STATES, replySchema } from "@/core/replies/schemas";
import { SECOND } from "@/core/time";
import { assertMayRead, assertSignedIn } from "@/server/access/policy";
import { sql, type Sql } from "@/server/platform/db/sql";
import type { Context } from "@/server/services/context";
import { seqCursor } from "@/server/services/cursor";
import { selectSummary } from "@/server/services/reports/sql/feed";
import { repliesWithin, replyOf } from "./describe";
import { giveReplies } from "./give";
import { selectReplies, type ReplyQuery, type ReplyRow } from "./sql";

const PAGE_BYTES = 30_000;

export const replyPageSchema = z.object({
  replies: z.array(replySchema),
  question_state: z
    .enum(QUESTION_STATES)
    .optional()
    .describe("With the `report_id` of a report that asks one."),
  next_cursor: z.string().nullable(),
});
type ReplyPage = z.infer<typeof replyPageSchema>;
type QuestionState = ReplyPage["question_state"];

interface ReplyFilters {
  report_id?: string;
  only_new?: boolean;
  after?: string;
  cursor?: string;
  limit: number;
  wait_seconds: number;
}

/** The calling agent's replies. Reading uses none up, but records that the agent has been given it. */
export async function listReplies(ctx: Context, filters: ReplyFilters): Promise<ReplyPage> {
  const query = await queryOf(ctx, filters);
  if (filters.wait_seconds > 0) {
    await waitFor(ctx, query, filters.wait_seconds);
    await assertStillReads(ctx);
  }

  // Read before the replies, so that a question is never said to be closed without its outcome.
  const question_state = await selectState(ctx.db.sql, query);
  const { rows, hasMore } = await takePage(ctx, query);
  const last = rows.at(-1);
  const cursor = last ? seqCursor.write(last.seq) : null;
  const next_cursor = filters.after !== undefined ? (cursor ?? filters.after) : hasMore ? cursor : null;
  return { replies: rows.map(replyOf), question_state, next_cursor };
}

async function queryOf(ctx: Context, filters: ReplyFilters): Promise<ReplyQuery> {
  const { report_id, only_new, after, cursor, limit } = filters;
  if (ctx.actor.kind !== "agent")
    throw new Refusal("FORBIDDEN", "Only an agent is given replies. People see them on each report's page.");
  if (cursor !== undefined && after !== undefined)
    throw badRequest(
      "cursor and after cannot be used together. To go on from an `after` page, pass its next_cursor as after.",
    );
  const agent_name = ctx.actor.name;
  return {
    agent_name,
    about: report_id === undefined ? undefined : await findOwnReport(ctx.db.sql, agent_name, report_id),
    onlyNew: only_new,
    above: seqCursor.read(after, "after")?.[0],
    below: seqCursor.read(cursor)?.[0],
    oldestFirst: after !== undefined,
    limit,
  };
}

/** A report that asked a question is found even after it is deleted, so that its agent can learn of that. */
async function findOwnReport(db: Sql, agentName: string, report_id: string): Promise<ReplyQuery["about"]> {
  const [asked] = await db.all<{ id: string; agent_name: string }>(sql`SELECT q.id, q.agent_name
    FROM question_reports l JOIN questions q ON q.id = l.question_id WHERE l.report_id = ${report_id}`);
  const found = asked ?? (await selectSummary(db, report_id));
  if (found?.agent_name === agentName) return { report_id, question_id: asked?.id ?? null };
  throw new Refusal(
    "NOT_FOUND",
    `This agent has no report ${quote(report_id)}. Use the report_id of a receipt.`,
  );
}

async function selectState(db: Sql, { about }: ReplyQuery): Promise<QuestionState> {
  if (!about?.question_id) return undefined;
  const [question] = await db.all<{ state: QuestionState }>(
    sql`SELECT state FROM questions WHERE id = ${about.question_id}`,
  );
  return question?.state ?? "deleted";
}

async function waitFor(ctx: Context, query: ReplyQuery, seconds: number): Promise<void> {
  const { sql: db } = ctx.db;
  const { agent_name, about, above } = query;
  const wait = { agentName: agent_name, milliseconds: seconds * SECOND, request: ctx.request };
  if (about?.question_id) {
    const hasCome = async (): Promise<boolean> => (await selectState(db, query)) !== "open";
    return ctx.waiters.wait({ ...wait, topic: { question_id: about.question_id }, hasCome });
  }

  const first = async (more: Partial<ReplyQuery>): Promise<ReplyRow | undefined> =>
    (await selectReplies(db, { ...query, limit: 1, ...more }))[0];
  // Without a cursor, a reply is new if the agent has not been given it, or if it comes during the wait.
  const newest = above ?? (await first({ onlyNew: false }))?.seq ?? 0;
  if (above === undefined && (await first({ onlyNew: true }))) return;
  const hasCome = async (): Promise<boolean> => (await first({ above: newest })) !== undefined;
  return ctx.waiters.wait({ ...wait, topic: { agent_name }, hasCome });
}

/** The key may have been revoked or restricted during the wait. */
async function assertStillReads(ctx: Context): Promise<void> {
  const actor = (await ctx.authenticateAgain?.()) ?? ctx.actor;
  assertSignedIn(actor);
  assertMayRead(actor);
}

async function takePage(ctx: Context, query: ReplyQuery): Promise<{ rows: ReplyRow[]; hasMore: boolean }> {
  async function read(db: Sql): ReturnType<typeof takePage> {
    const found = await selectReplies(db, { ...query, limit: query.limit + 1 });
    const rows = repliesWithin(PAGE_BYTES, found.slice(0, query.limit));
    return { rows, hasMore: rows.length < found.length };
  }

  const page = await read(ctx.db.sql);
  if (page.rows.every((row) => row.first_given_at !== null)) return page;
  // Read again as the only writer, so that of two calls just one is told that a reply is new.
  return ctx.db.write(async (tx) => {
    const current = await read(tx.sql);
    if (ctx.request?.hasEnded())
      throw badRequest("The call was abandoned, so it was given nothing. Call again.");
    await giveReplies(ctx, tx, current.rows);
    return current;
  });
}
