import { Refusal } from "@/core/refusal";
import { agentOf, personOf, type Actor } from "@/server/access/actor";
import { stillManages } from "@/server/access/policy";
import type { Platform } from "@/server/platform/platform";
import { sha256 } from "@/server/platform/random";
import { notifyConnectionChanged } from "./connections/notify";

export const TOKEN_PREFIX = { access: "dbo_", refresh: "dbr_" } as const;

/** How a token is stored: hashed, without its prefix. */
const hashOf = (token: string): string => sha256(token.slice(TOKEN_PREFIX.access.length));

/**
 * An OAuth client acts as the agent that was picked for it, while the person who picked it manages that agent.
 * With no agent it reads as that person, as they stand now.
 */
export async function actorOfToken({ db, clock, events, log }: Platform, token: string): Promise<Actor> {
  const found = await db.oauthAccessToken.findUnique({
    where: { token: hashOf(token), revoked: null, expiresAt: { gt: clock.now() } },
    select: { expiresAt: true, connection: { include: { agent: true, user: true } } },
  });
  const connection = found?.connection;
  const { agent, user } = connection ?? {};
  if (!connection || !user || (agent ? !stillManages(user, agent) : user.deactivated_at)) {
    throw new Refusal("UNAUTHORIZED", "This token has expired or was revoked. Refresh it, or connect again.");
  }

  db.write(async (tx) => {
    await tx.connection.updateMany({ where: { id: connection.id }, data: { last_used_at: clock.now() } });
    notifyConnectionChanged({ events }, tx, connection);
  }).catch((err: unknown) => log.warn({ err }, "could not record a connection's use"));
  const { expiresAt } = found;
  return agent
    ? { ...agentOf(agent), filesOnly: connection.files_only, expiresAt }
    : {
        ...personOf(user, { prefix: TOKEN_PREFIX.access, readOnly: true }),
        connectionId: connection.id,
        expiresAt,
      };
}

/** The connection that a token of either kind was issued to, whether or not the token still works. */
export async function connectionIdOf({ db }: Platform, token: string): Promise<string | undefined> {
  const query = { where: { token: hashOf(token) }, select: { referenceId: true } };
  const found = await (token.startsWith(TOKEN_PREFIX.refresh)
    ? db.oauthRefreshToken.findUnique(query)
    : db.oauthAccessToken.findUnique(query));
  return found?.referenceId ?? undefined;
}
