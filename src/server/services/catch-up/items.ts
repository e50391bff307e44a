import type { CatchUp } from "@/core/catch-up/catch-up";
import { isAdmin, visibleAgents } from "@/server/access/policy";
import { itemOf } from "@/server/services/attention/describe";
import { inState, refreshSilences } from "@/server/services/attention/list";
import type { Context } from "@/server/services/context";
import { withQuestions } from "@/server/services/questions/describe";
import { type Scope, selectClosedItems } from "./sql";

/** Questions have room of their own, so that a flood of them hides no error. */
const MOST = { questions: 20, others: 30, closed: 50, counted: 1000 };

export type Items = Pick<CatchUp, "open" | "open_count" | "closed" | "closed_count">;

/** What needs a person now, whenever it began, and what closed in the span. A mute hides none of it. */
export async function listCatchUpItems(ctx: Context, scope: Scope, agentNames?: string[]): Promise<Items> {
  const where = {
    ...inState("open", ctx.clock.now()),
    agent: isAdmin(ctx.actor) ? undefined : visibleAgents(ctx.actor),
    agent_name: agentNames && { in: agentNames },
  };
  const items = ctx.db.attentionItem;
  const [questions, others, open_count, closed] = await Promise.all([
    items.findMany({ where: { ...where, kind: "question" }, orderBy: { seq: "desc" }, take: MOST.questions }),
    items.findMany({
      where: { ...where, kind: { not: "question" } },
      // "error" sorts before "warning".
      orderBy: [{ severity: "asc" }, { seq: "desc" }],
      take: MOST.others,
    }),
    items.count({ where, take: MOST.counted }),
    selectClosedItems(ctx.db.sql, scope, MOST.closed),
  ]);
  const open = await withQuestions(ctx, [...questions, ...others].map(itemOf));
  await refreshSilences(ctx, open);
  return {
    open,
    open_count,
    closed: await withQuestions(
      ctx,
      closed.map((row) => ({ ...itemOf(row), times: row.times })),
    ),
    closed_count: closed[0]?.total ?? 0,
  };
}
