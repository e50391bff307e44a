import type { ItemChange, ItemContent } from "@/core/attention/item";
import { redactedMessage } from "@/core/attention/sentences";
import type { MonitoredSeries } from "@/core/series/state";
import type { WebhookEvent } from "@/core/webhooks/event";
import type { Actor } from "@/server/access/actor";
import type { Transaction } from "@/server/platform/db/database";
import type { CommitContext } from "@/server/services/commit-context";
import { notifyAboutAgents } from "@/server/services/notify-agents";
import { queueEvents } from "@/server/services/webhooks/queue";
import { itemOf } from "./describe";
import { insertItems, type ItemRow, selectOpenItems, updateItem } from "./sql";

type Source = Pick<MonitoredSeries, "id" | "agent_name" | "report_type" | "subject">;
type SeriesChange = ItemChange & { series: Source };

/** Stores what happened to these series' items, and queues the alerts in the same transaction. An update sends none. */
export async function recordChanges(
  ctx: CommitContext & { actor?: Actor },
  tx: Transaction,
  monitors: { series: Source; changes: ItemChange[] }[],
  now: Date,
): Promise<void> {
  const changes = monitors.flatMap(({ series, changes }) => changes.map((change) => ({ series, ...change })));
  if (changes.length === 0) return;
  await redactDeferred(tx, changes);

  const ids = changes.flatMap((change) => ("opened" in change ? [] : change.id));
  const stored = new Map((await selectOpenItems(tx.sql, ids)).map((row) => [row.id, row]));
  const added = new Map<string, ItemRow>();
  const events: WebhookEvent[] = [];
  const alert = (
    type: "attention.opened" | "attention.closed",
    row: ItemRow,
    { question }: ItemChange,
  ): void => void events.push({ type, timestamp: now.toISOString(), data: { ...itemOf(row), question } });

  for (const change of changes) {
    if ("opened" in change) {
      const row = newRow(change.id, change.series, change.opened, change.openedAt ?? now);
      added.set(row.id, row);
      alert("attention.opened", row, change);
      continue;
    }
    const row = added.get(change.id) ?? stored.get(change.id);
    if (!row || row.closed_at) continue;
    if ("updated" in change) {
      rewrite(row, change.updated);
      if (change.endsSnooze) row.snoozed_until = null;
    } else {
      const dismissed_by =
        change.closed === "dismissed" && ctx.actor?.kind === "person" ? ctx.actor.email : null;
      Object.assign(row, { closed_at: now, resolution: change.closed, dismissed_by, snoozed_until: null });
      alert("attention.closed", row, change);
    }
  }

  await insertItems(tx.sql, [...added.values()]);
  for (const row of stored.values()) await updateItem(tx.sql, row);
  await queueEvents(ctx, tx, events, now);
  notifyAboutAgents(
    ctx,
    tx,
    "attention_changed",
    changes.map(({ series }) => series),
  );
}

function newRow(id: string, series: Source, content: ItemContent, opened_at: Date): ItemRow {
  const { id: series_id, agent_name, report_type, subject } = series;
  const {
    kind,
    severity,
    message,
    report_id,
    report_count = null,
    rule_id = null,
    limit_state = null,
  } = content;
  return {
    ...{ id, series_id, agent_name, report_type, subject, opened_at },
    ...{ kind, severity, message, report_id, report_count, rule_id, limit_state },
    report_ids: content.report_ids ? JSON.stringify(content.report_ids) : null,
    ...{ snoozed_until: null, closed_at: null, resolution: null, dismissed_by: null },
  };
}

function rewrite(row: ItemRow, { report_ids, ...content }: Partial<ItemContent>): void {
  Object.assign(row, content, report_ids && { report_ids: JSON.stringify(report_ids) });
}

/** An item that waited for the end of a backfill may have outlived its report. */
async function redactDeferred(tx: Transaction, changes: SeriesChange[]): Promise<void> {
  const deferred = changes.flatMap((change) => ("opened" in change && change.wasDeferred ? change : []));
  if (deferred.length === 0) return;
  const ids = deferred.flatMap(({ opened }) => opened.report_id ?? []);
  const remaining = await tx.report.findMany({ where: { id: { in: ids } }, select: { id: true } });
  const kept = new Set(remaining.map(({ id }) => id));
  for (const { series, opened } of deferred) {
    if (kept.has(opened.report_id ?? "")) continue;
    Object.assign(opened, { report_id: null, message: redactedMessage(series, opened.kind) });
  }
}
