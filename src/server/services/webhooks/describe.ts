import type { AttentionKind } from "@/core/attention/kinds";
import type { Subscription } from "@/core/webhooks/event";
import type { Webhook } from "@/server/platform/generated/sqlite/client";

export function subscriptionOf(row: Webhook): Subscription {
  return {
    format: row.format as Subscription["format"],
    attention_kinds: JSON.parse(row.attention_kinds) as AttentionKind[],
    report_types: JSON.parse(row.report_types) as string[],
  };
}

/** A Slack URL is itself the secret, and a query string often is. */
export function shownUrl({ url, format }: Pick<Webhook, "url" | "format">): string {
  const { origin, pathname, search } = new URL(url);
  return format === "slack" ? `${origin}/…${pathname.slice(-4)}` : `${origin}${pathname}${search && "?…"}`;
}
