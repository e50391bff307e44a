import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { assertAdminMayRead } from "@/server/access/policy";
import type { Context } from "@/server/services/context";

/** Watching the event loop has a cost, so it begins with the first scrape. */
let ofProcess: Registry | undefined;

async function measureStore({ db }: Context): Promise<Registry> {
  const gauges: [name: string, help: string, value: number][] = [
    ["agents", "Agents.", await db.agent.count()],
    ["people", "People who are not deactivated.", await db.user.count({ where: { deactivated_at: null } })],
    [
      "attention_items_open",
      "Open attention items.",
      await db.attentionItem.count({ where: { closed_at: null } }),
    ],
    [
      "search_backlog_slices",
      "Slices of large reports that wait to be indexed.",
      await db.searchBacklog.count(),
    ],
    [
      "webhook_deliveries_pending",
      "Webhook deliveries that wait for a try.",
      await db.webhookDelivery.count({ where: { next_attempt_at: { not: null } } }),
    ],
  ];
  const registry = new Registry();
  for (const [name, help, value] of gauges)
    new Gauge({ name: `debrief_${name}`, help, registers: [registry] }).set(value);
  return registry;
}

export async function scrapeMetrics(ctx: Context): Promise<{ content_type: string; text: string }> {
  assertAdminMayRead(ctx.actor);
  if (!ofProcess) collectDefaultMetrics({ register: (ofProcess = new Registry()) });
  const all = Registry.merge([ctx.metrics.registry, await measureStore(ctx), ofProcess]);
  return { content_type: all.contentType, text: await all.metrics() };
}
