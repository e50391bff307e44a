import { type Change, type Opening, RESOLUTIONS } from "@/core/attention/item";
import { redactedSentence } from "@/core/attention/sentences";
import type { MonitoredSeries } from "@/core/series/state";
import type { WebhookEvent } from "@/core/webhooks/event";
import type { Transaction } from "@/server/platform/db/database";
import { notify } from "@/server/platform/events";
import { closeItems, insertItems, type ItemRow, selectOpenItems } from "./sql";
import type { CommitContext } from "@/server/services/commit-context";
import { queueEvents } from "@/server/services/webhooks/queue";
import { itemOf } from "./describe";

type Source = Pick<MonitoredSeries, "id" | "agent_name" | "report_type" | "subject">;

/** Stores what these series opened and closed, and queues its alerts in the same transaction. */
export async function recordChanges(
  ctx: CommitContext,
  tx: Transaction,
  monitors: { series: Source; changes: Change[] }[],
  now: Date,
): Promise<void> {
  const changes = monitors.flatMap(({ series, changes }) => changes.map((change) => ({ series, ...change })));
  if (changes.length === 0) return;

  await redactIfDeleted(
    tx,
    changes.flatMap((change) => ("opened" in change && change.wasHeld ? change : [])),
  );
  await insertItems(
    tx.sql,
    changes.flatMap((change) => ("opened" in change ? rowOf(change.series, change.opened, now) : [])),
  );

  // One that was dismissed is closed already, and is not announced a second time.
  const closings = changes.filter((change) => "closed" in change);
  const stillOpen =
    closings.length > 0
      ? await selectOpenItems(
          tx.sql,
          closings.map(({ closed }) => closed),
        )
      : [];
  const closing = new Map(stillOpen.map((row) => [row.id, row]));
  for (const resolution of RESOLUTIONS) {
    const ids = closings.flatMap((each) =>
      each.resolution === resolution && closing.has(each.closed) ? each.closed : [],
    );
    if (ids.length > 0) await closeItems(tx.sql, ids, resolution, now);
  }

  const timestamp = now.toISOString();
  const events = changes.flatMap((change): WebhookEvent[] => {
    if ("opened" in change)
      return [
        { type: "attention.opened", timestamp, data: itemOf(rowOf(change.series, change.opened, now)) },
      ];
    const row = closing.get(change.closed);
    const closed = row && { ...row, closed_at: now, resolution: change.resolution, snoozed_until: null };
    return closed ? [{ type: "attention.closed", timestamp, data: itemOf(closed) }] : [];
  });
  await queueEvents(ctx, tx, events, now);
  announce(
    ctx,
    tx,
    changes.map(({ series }) => series.agent_name),
  );
}

/** Tells open pages to look again at these agents' items. */
export function announce(ctx: CommitContext, tx: Transaction, agentNames: string[]): void {
  const notices = [...new Set(agentNames)].map((agent_name) => ({ agent_name }));
  notify(ctx, tx, "attention_changed", notices);
}

function rowOf(
  { id: series_id, agent_name, report_type, subject }: Source,
  opened: Opening,
  now: Date,
): ItemRow {
  const { id, kind, severity, message, report_id } = opened;
  const state = {
    opened_at: now,
    snoozed_until: null,
    closed_at: null,
    resolution: null,
    dismissed_by: null,
    rule_id: null,
    limit_state: null,
    report_count: null,
    report_ids: null,
  };
  return { id, kind, severity, agent_name, report_type, subject, series_id, message, report_id, ...state };
}

/** An item that was held back may have outlived its report. */
async function redactIfDeleted(tx: Transaction, held: { series: Source; opened: Opening }[]): Promise<void> {
  if (held.length === 0) return;
  const ids = held.flatMap(({ opened }) => opened.report_id ?? []);
  const kept = new Set(
    (await tx.report.findMany({ where: { id: { in: ids } }, select: { id: true } })).map(({ id }) => id),
  );
  for (const { series, opened } of held) {
    if (kept.has(opened.report_id ?? "")) continue;
    Object.assign(opened, { report_id: null, message: redactedSentence(series, opened.kind) });
  }
}
