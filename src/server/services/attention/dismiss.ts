import { quote, Refusal } from "@/core/refusal";
import { HOUR } from "@/core/time";
import { audit } from "@/server/access/audit";
import { assertManages, visibleAgents } from "@/server/access/policy";
import type { Transaction } from "@/server/platform/db/database";
import type { AttentionItem } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { notifyAboutAgents } from "@/server/services/notify-agents";
import { recordChanges } from "./record";
import { updateSeries } from "./update-series";

async function findManagedItem(ctx: Context, id: string): Promise<AttentionItem> {
  const item = await ctx.db.attentionItem.findFirst({
    where: { id, agent: visibleAgents(ctx.actor) },
    include: { agent: true },
  });
  if (!item)
    throw new Refusal("NOT_FOUND", `There is no attention item ${quote(id)}. List them to find an id.`);
  assertManages(ctx.actor, item.agent);
  return item;
}

/** For items whose series is about to be deleted, and so need not be told. */
export function closeAsDismissed(ctx: Context, tx: Transaction, items: AttentionItem[]): Promise<void> {
  const dismissals = items.map((item) => ({
    series: { ...item, id: item.series_id },
    changes: [{ id: item.id, closed: "dismissed" as const }],
  }));
  return recordChanges(ctx, tx, dismissals, ctx.clock.now());
}

/** Its series remembers the dismissal, so that the same cause does not open another. */
export async function dismissItem(ctx: Context, id: string): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const item = await findManagedItem(ctx, id);
    if (item.closed_at) return;
    if (item.kind === "question")
      throw new Refusal(
        "CONFLICT",
        "A question cannot be dismissed, because its agent is waiting. Answer it, or decline it.",
      );
    const { series_id, agent_name, report_type, kind } = item;
    const series = await tx.series.findUniqueOrThrow({ where: { id: series_id } });
    await updateSeries(ctx, tx, [series], (monitor) => monitor.items.dismiss(id));
    await audit(ctx, tx, "series.dismiss", series_id, { agent_name, report_type, kind });
  });
  return DONE;
}

export async function snoozeItem(ctx: Context, id: string, hours: number): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const { closed_at, agent_name } = await findManagedItem(ctx, id);
    if (closed_at) return;
    const snoozed_until = hours > 0 ? new Date(+ctx.clock.now() + hours * HOUR) : null;
    await tx.attentionItem.update({ where: { id }, data: { snoozed_until } });
    notifyAboutAgents(ctx, tx, "attention_changed", [{ agent_name }]);
  });
  return DONE;
}
