import { quote, Refusal } from "@/core/refusal";
import { assertManages, visibleAgents } from "@/server/access/policy";
import type { Agent } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";

export const noSuchAgent = (name: string): Refusal =>
  new Refusal("NOT_FOUND", `There is no agent ${quote(name)}. List agents to see their names.`);

export async function findVisibleAgent(ctx: Context, name: string): Promise<Agent> {
  const agent = await ctx.db.agent.findFirst({ where: { AND: [{ name }, visibleAgents(ctx.actor)] } });
  if (!agent) throw noSuchAgent(name);
  return agent;
}

export async function findManagedAgent(ctx: Context, name: string): Promise<Agent> {
  const agent = await findVisibleAgent(ctx, name);
  assertManages(ctx.actor, agent);
  return agent;
}
