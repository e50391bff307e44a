import type { AttentionKind } from "@/core/attention/kinds";
import type { Subscription } from "@/core/webhooks/event";
import { isChat } from "@/core/webhooks/format";
import type { User, Webhook } from "@/server/platform/generated/sqlite/client";

/** A webhook or a mailbox, with the person whose it is. */
export type Destination = Webhook & { user: User };

export function subscriptionOf(row: Webhook): Subscription {
  return {
    format: row.format as Subscription["format"],
    attention_kinds: JSON.parse(row.attention_kinds) as AttentionKind[],
    report_types: JSON.parse(row.report_types) as string[],
    replies: Boolean(row.replies),
    agent_names: row.agent_names === null ? null : (JSON.parse(row.agent_names) as string[]),
  };
}

/** A chat's URL is itself the secret, and a query string often is. */
export function shownUrl({ url, format }: Pick<Webhook, "url" | "format">): string {
  const { origin, pathname, search } = new URL(url);
  return isChat(format) ? `${origin}/…${pathname.slice(-4)}` : `${origin}${pathname}${search && "?…"}`;
}
