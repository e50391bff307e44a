import { z } from "zod";
import { EVERYONE } from "@/core/people";
import { manages, visibleAgents } from "@/server/access/policy";
import type { Agent } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { nameCursor } from "@/server/services/cursor";
import { mayReplyAmong } from "@/server/services/replies/may-reply";
import { findVisibleAgent, noSuchAgent } from "./find";
import { selectLastFiled } from "./sql";

export const agentSchema = z
  .object({
    name: z.string(),
    owner: z.object({ id: z.string(), name: z.string(), email: z.string() }),
    read_fleet: z.boolean(),
    shared_with: z
      .array(z.string())
      .describe("Emails, and `everyone`. Only those who manage the agent see the emails."),
    reply_shared_with: z
      .array(z.string())
      .describe("Those of `shared_with` who may also answer and leave notes."),
    created_at: z.string(),
    last_report_at: z.string().nullable(),
    can_manage: z.boolean(),
    can_reply: z.boolean(),
  })
  .meta({ id: "Agent" });
export type AgentInfo = z.infer<typeof agentSchema>;

async function describeAgents(ctx: Context, agents: Agent[]): Promise<AgentInfo[]> {
  const names = agents.map((agent) => agent.name);
  const lastFiled = await selectLastFiled(ctx.db.sql, names);
  const withPeople = await ctx.db.agent.findMany({
    where: { name: { in: names } },
    include: {
      owner: { select: { id: true, name: true, email: true } },
      shares: { select: { can_reply: true, user: { select: { email: true } } } },
    },
    orderBy: { name: "asc" },
  });

  const mayReplyTo = await mayReplyAmong(ctx, names);

  return withPeople.map((agent) => {
    const can_manage = manages(ctx.actor, agent);
    const people = can_manage
      ? agent.shares.map(({ user, can_reply }) => ({ with: user.email, can_reply }))
      : [];
    const shares = [
      ...(agent.shared_with_everyone ? [{ with: EVERYONE, can_reply: agent.everyone_can_reply }] : []),
      ...people.sort((a, b) => (a.with < b.with ? -1 : 1)),
    ];
    return {
      name: agent.name,
      owner: agent.owner,
      read_fleet: agent.read_fleet,
      shared_with: shares.map((share) => share.with),
      reply_shared_with: shares.flatMap((share) => (share.can_reply ? share.with : [])),
      created_at: agent.created_at.toISOString(),
      last_report_at: lastFiled.get(agent.name)?.toISOString() ?? null,
      can_manage,
      can_reply: mayReplyTo.has(agent.name),
    };
  });
}

export async function listAgents(
  ctx: Context,
  { limit, cursor, search }: { limit: number; cursor?: string; search?: string },
): Promise<{ agents: AgentInfo[]; next_cursor: string | null }> {
  const found = await ctx.db.agent.findMany({
    where: {
      AND: [
        { name: { gt: nameCursor.read(cursor)?.[0], contains: search?.toLowerCase() } },
        visibleAgents(ctx.actor),
      ],
    },
    orderBy: { name: "asc" },
    take: limit + 1,
  });
  const page = found.slice(0, limit);
  const last = found.length > limit ? page.at(-1) : undefined;
  return {
    agents: await describeAgents(ctx, page),
    next_cursor: last ? nameCursor.write(last.name) : null,
  };
}

export async function getAgent(ctx: Context, name: string): Promise<AgentInfo & { report_count: number }> {
  const [agent] = await describeAgents(ctx, [await findVisibleAgent(ctx, name)]);
  if (!agent) throw noSuchAgent(name);
  const usage = await ctx.db.agentUsage.findUnique({ where: { agent_name: name } });
  return { ...agent, report_count: usage?.reports ?? 0 };
}
