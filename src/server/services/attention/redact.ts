import type { AttentionKind } from "@/core/attention/kinds";
import { redactedMessage } from "@/core/attention/sentences";
import type { WebhookEvent } from "@/core/webhooks/event";
import type { Transaction } from "@/server/platform/db/database";

/** Takes what these deleted reports said out of items, and out of alerts that have not gone yet. */
export async function redactDeletedReports(tx: Transaction, reportIds: string[]): Promise<void> {
  const quoting = { report_id: { in: reportIds } };
  await tx.webhookDelivery.deleteMany({ where: { ...quoting, event: "report.filed" } });
  for (const { seq, body } of await tx.webhookDelivery.findMany({ where: quoting })) {
    const event = JSON.parse(body) as Extract<
      WebhookEvent,
      { type: `attention.${string}` | "reply.created" }
    >;
    if (event.type === "reply.created") event.data.question = null;
    else {
      const message = redactedMessage(event.data, event.data.kind);
      Object.assign(event.data, { report_id: null, message, question: undefined });
    }
    await tx.webhookDelivery.update({
      where: { seq },
      data: { report_id: null, body: JSON.stringify(event) },
    });
  }

  await tx.attentionItem.deleteMany({ where: { ...quoting, closed_at: { not: null } } });
  for (const item of await tx.attentionItem.findMany({ where: quoting })) {
    const message = redactedMessage(item, item.kind as AttentionKind);
    await tx.attentionItem.update({ where: { seq: item.seq }, data: { report_id: null, message } });
  }
}
