import type { Transaction } from "@/server/platform/db/database";
import { type Events, notify } from "@/server/platform/events";

/** Tells open pages that these agents' items or replies have changed, with one notice for each agent. */
export function notifyAboutAgents(
  ctx: { events: Events },
  tx: Transaction,
  name: "attention_changed" | "replies_changed",
  about: { agent_name: string }[],
): void {
  const names = new Set(about.map(({ agent_name }) => agent_name));
  notify(
    ctx,
    tx,
    name,
    [...names].map((agent_name) => ({ agent_name })),
  );
}
