import { listOf } from "@/core/mail/lists";
import { isChat } from "@/core/webhooks/format";
import type { WebhookDelivery } from "@/server/platform/generated/sqlite/client";
import { MESSAGE_REFUSED } from "@/server/services/mail/smtp";

/** The deliveries that go out in one request or one mail. */
export type Batch = [WebhookDelivery, ...WebhookDelivery[]];

/** As many as one mail lists. */
const ALERTS_A_MAIL = 50;
/** Up to so many reports of one type each get a mail, in which they can be read whole. More share one. */
const REPORTS_APART = 3;
/**
 * A server that refused a mail may object to only one thing in it, so up to this many are then tried one by one.
 * More than that, and it was probably refusing everything.
 */
const REFUSED_APART = 10;

/** In the order of their first deliveries. */
export function batchesOf(format: string, deliveries: WebhookDelivery[]): Batch[] {
  const keyOf = format === "mail" ? mailKeys(deliveries) : isChat(format) ? chatKey : alone;
  const batches = new Map<string | number, Batch>();
  for (const delivery of deliveries) {
    const key = keyOf(delivery);
    const batch = batches.get(key);
    if (batch) batch.push(delivery);
    else batches.set(key, [delivery]);
  }
  return [...batches.values()];
}

/** Deliveries with the same key go together. */
type KeyOf = (delivery: WebhookDelivery) => string | number;

const alone: KeyOf = ({ seq }) => seq;
const chatKey: KeyOf = (delivery) => (delivery.event === "digest" ? alone(delivery) : "burst");

function mailKeys(deliveries: WebhookDelivery[]): KeyOf {
  const typeOf = ({ agent_name, report_type }: WebhookDelivery): string => `${agent_name} ${report_type}`;
  const counts = new Map<string, number>();
  for (const report of deliveries.filter(({ event }) => listOf(event) === "reports"))
    counts.set(typeOf(report), (counts.get(typeOf(report)) ?? 0) + 1);
  const wasRefused = ({ last_result }: WebhookDelivery): boolean =>
    last_result?.startsWith(MESSAGE_REFUSED) ?? false;
  const areFewRefused = deliveries.filter(wasRefused).length <= REFUSED_APART;
  let alerts = 0;

  return (delivery) => {
    const isRefused = wasRefused(delivery);
    if (isRefused && areFewRefused) return alone(delivery);
    const list = listOf(delivery.event);
    if (list === "alerts") return `alerts ${isRefused} ${Math.floor(alerts++ / ALERTS_A_MAIL)}`;
    const isOneOfMany = list === "reports" && (counts.get(typeOf(delivery)) ?? 0) > REPORTS_APART;
    return isOneOfMany ? `reports ${isRefused} ${typeOf(delivery)}` : alone(delivery);
  };
}
