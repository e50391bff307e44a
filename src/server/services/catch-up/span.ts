import { z } from "zod";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { DAY } from "@/core/time";
import { visibleAgents } from "@/server/access/policy";
import { sql } from "@/server/platform/db/sql";
import type { Context } from "@/server/services/context";
import { cursorFormat, seqPart, textPart, timePart } from "@/server/services/cursor";

/** A place in the store's history: reports are told apart by their seq, and closed items by the time. */
export interface Moment {
  seq: number;
  at: Date;
}

/** What came after `from`, up to and with `to`. */
export interface Span {
  since: Date;
  from: Moment;
  to: Moment;
  /** Whether to leave out what the calling person has read. */
  unreadOnly: boolean;
}

const momentFormat = cursorFormat(seqPart, timePart);

export const writeMoment = ({ seq, at }: Moment): string => momentFormat.write(seq, at);

export function readMoment(field: string, sent: string): Moment {
  try {
    const [seq, at] = momentFormat.read(sent) ?? [];
    if (seq !== undefined && at) return { seq, at };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  throw badRequest(`${field} ${quote(sent)} is not the as_of of a catch-up. Pass that of an earlier answer.`);
}

export async function presentMoment({ db, clock }: Context): Promise<Moment> {
  const at = clock.now();
  const [newest] = await db.sql.all<{ seq: number }>(
    sql`SELECT seq FROM agent_reports ORDER BY seq DESC LIMIT 1`,
  );
  return { seq: newest?.seq ?? 0, at };
}

/** With neither argument: what a person has not read or, for an agent, the last day. */
export async function chooseSpan(
  ctx: Context,
  { since, after }: { since?: Date; after?: string },
): Promise<Span> {
  const to = await presentMoment(ctx);
  if (after) {
    const from = readMoment("after", after);
    return { since: from.at, from, to, unreadOnly: false };
  }
  if (!since && ctx.actor.kind === "person") {
    const user = await ctx.db.user.findUniqueOrThrow({ where: { id: ctx.actor.userId } });
    const from = { seq: user.caught_up_seq, at: user.caught_up_at ?? new Date(0) };
    return {
      since: user.caught_up_at ?? (await firstAgentCreated(ctx, user.createdAt)),
      from,
      to,
      unreadOnly: true,
    };
  }

  const start = since ?? new Date(+to.at - DAY);
  const [before] = await ctx.db.sql.all<{ seq: number }>(sql`SELECT seq FROM agent_reports
    WHERE created_at < ${start} ORDER BY created_at DESC, seq DESC LIMIT 1`);
  return { since: start, from: { seq: before?.seq ?? 0, at: new Date(+start - 1) }, to, unreadOnly: false };
}

/** Someone who has never caught up has all of their agents' reports to read, and none is older than its agent. */
async function firstAgentCreated(ctx: Context, joined: Date): Promise<Date> {
  const { _min } = await ctx.db.agent.aggregate({
    where: visibleAgents(ctx.actor),
    _min: { created_at: true },
  });
  return _min.created_at ?? joined;
}

/** The last series of a page. */
export interface Place {
  rank: number;
  id: string;
}

const flagPart = z.stringbool({ truthy: ["1"], falsy: ["0"] });
const pageFormat = cursorFormat(timePart, seqPart, seqPart, timePart, flagPart, seqPart, textPart);

/** A cursor carries its span, so that reports that arrive between two pages shift nothing. */
export function writeCursor({ since, from, to, unreadOnly }: Span, { rank, id }: Place): string {
  return pageFormat.write(since, from.seq, to.seq, to.at, unreadOnly, rank, id);
}

export function readCursor(sent: string | undefined): { span: Span; place: Place } | undefined {
  const parts = pageFormat.read(sent);
  if (!parts) return undefined;
  const [since, above, seq, at, unreadOnly, rank, id] = parts;
  return {
    span: { since, from: { seq: above, at: since }, to: { seq, at }, unreadOnly },
    place: { rank, id },
  };
}
