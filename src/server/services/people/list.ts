import { z } from "zod";
import { personOf, ROLES } from "@/server/access/actor";
import { asPerson, assertAdminMayRead } from "@/server/access/policy";
import { SSO } from "@/server/auth/sso/accounts";
import type { Context } from "@/server/services/context";

export const peopleSchema = z.object({
  people: z.array(
    z
      .object({
        id: z.string(),
        name: z.string(),
        email: z.string(),
        role: z.enum(ROLES),
        status: z.enum(["invited", "active", "deactivated"]),
        link_expires_at: z.string().nullable().describe("Of their one-time link, while one works."),
        links_made_for: z
          .array(z.string())
          .describe("The emails of those who hold a working link that they made."),
        single_sign_on: z.boolean().describe("Whether they are linked to an identity at the provider."),
        agent_count: z.number().describe("The agents that they own."),
        agent_key_count: z.number().describe("The agent keys that they made."),
      })
      .meta({ id: "Person" }),
  ),
});

export async function listPeople(ctx: Context): Promise<z.infer<typeof peopleSchema>> {
  assertAdminMayRead(ctx.actor);
  const users = await ctx.db.user.findMany({
    include: {
      links: {
        where: { expires_at: { gt: ctx.clock.now() } },
        select: { expires_at: true, issued_by: true },
        orderBy: { expires_at: "desc" },
      },
      accounts: { where: SSO, select: { id: true } },
      _count: { select: { accounts: true, agents: true, keys: { where: { agent_name: { not: null } } } } },
    },
    orderBy: { email: "asc" },
  });
  const linksMadeFor = new Map(users.map(({ id }): [string | null, string[]] => [id, []]));
  for (const { email, links } of users)
    for (const issued_by of new Set(links.map((link) => link.issued_by)))
      linksMadeFor.get(issued_by)?.push(email);

  return {
    people: users.map(({ links: [link], _count: count, ...user }) => ({
      id: user.id,
      name: user.name,
      email: user.email,
      role: personOf(user).role,
      status: user.deactivated_at ? "deactivated" : count.accounts > 0 ? "active" : "invited",
      link_expires_at: link?.expires_at.toISOString() ?? null,
      links_made_for: linksMadeFor.get(user.id) ?? [],
      single_sign_on: user.accounts.length > 0,
      agent_count: count.agents,
      agent_key_count: count.keys,
    })),
  };
}

/** Everyone that an agent can be shared with or passed to. */
export function listColleagues(ctx: Context): Promise<{ name: string; email: string }[]> {
  asPerson(ctx.actor);
  return ctx.db.user.findMany({
    where: { deactivated_at: null },
    select: { name: true, email: true },
    orderBy: { email: "asc" },
  });
}
