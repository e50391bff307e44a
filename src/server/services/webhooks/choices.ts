import { ATTENTION_KINDS } from "@/core/attention/kinds";
import { badRequest, quote } from "@/core/refusal";
import { urlFault } from "@/core/webhooks/address";
import { readTypePatterns, type Subscription } from "@/core/webhooks/event";
import { destinationOf, type Format } from "@/core/webhooks/format";
import { visibleAgents } from "@/server/access/policy";
import type { Webhook } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";

/** What a webhook hears of, and how much it says. */
export type Choices = Omit<Subscription, "format"> & Pick<Webhook, "with_content">;

export function readDestination(
  { settings }: Context,
  url: string,
  format?: Format,
): { url: string; format: Format } {
  const fault = urlFault(url, settings.webhookAllowPrivate);
  if (fault) throw badRequest(`url cannot be used. ${fault}`);
  return destinationOf(url, format);
}

/** The columns for the choices that were sent. `listed` are agents that the webhook already names. */
export async function readChoices(
  ctx: Context,
  { attention_kinds, report_types, agent_names, replies, with_content }: Partial<Choices>,
  listed: string[] = [],
): Promise<Partial<Pick<Webhook, keyof Choices>>> {
  return {
    attention_kinds:
      attention_kinds && JSON.stringify(ATTENTION_KINDS.filter((kind) => attention_kinds.includes(kind))),
    report_types: report_types && JSON.stringify(readTypePatterns(report_types)),
    agent_names: agent_names && JSON.stringify(await readAgentNames(ctx, agent_names, listed)),
    replies,
    with_content,
  };
}

/** A misspelt name is refused, since it would silence that agent's alerts. */
async function readAgentNames(ctx: Context, sent: string[], listed: string[]): Promise<string[]> {
  const names = [...new Set(sent.map((name) => name.trim().toLowerCase()))].sort();
  if (names.length === 0)
    throw badRequest("agent_names is empty. Name an agent, or send null for all of them.");
  const found = await ctx.db.agent.findMany({
    where: { AND: [{ name: { in: names } }, visibleAgents(ctx.actor)] },
    select: { name: true },
  });
  const known = new Set([...listed, ...found.map(({ name }) => name)]);
  const unknown = names.find((name) => !known.has(name));
  if (unknown === undefined) return names;
  throw badRequest(
    `agent_names has ${quote(unknown)}, but there is no such agent. List agents to see their names.`,
  );
}
