import { Refusal } from "@/core/refusal";
import { agentOf, personOf, type Actor } from "@/server/access/actor";
import { stillManages } from "@/server/access/policy";
import type { Agent, Key, User } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { randomToken, sha256 } from "@/server/platform/random";

const KEY_PREFIX = "dbf_";

export function newKey(): { key: string; hash: string; prefix: string } {
  const key = KEY_PREFIX + randomToken();
  return { key, hash: sha256(key), prefix: key.slice(0, 10) };
}

/** Whether this is an agent's key that may no longer read. */
export function filesOnly({ files_only, user, agent }: Key & { user: User; agent: Agent | null }): boolean {
  return agent !== null && (files_only || !stillManages(user, agent));
}

export async function actorOfKey({ db, clock, log }: Platform, key: string): Promise<Actor> {
  const found = await db.key.findUnique({
    where: { hash: sha256(key) },
    include: { agent: true, user: true },
  });
  if (!found || (!found.agent && found.user.deactivated_at)) {
    throw new Refusal(
      "UNAUTHORIZED",
      key.startsWith(KEY_PREFIX)
        ? "This key is unknown or was revoked. Make a new one on the agent's page, or under Settings for a personal key."
        : `This is not a Debrief key: those start with "${KEY_PREFIX}". Send "Authorization: Bearer ${KEY_PREFIX}…".`,
    );
  }

  // Not awaited: a read must go on when the store takes no writes.
  db.write((tx) => tx.key.updateMany({ where: { id: found.id }, data: { last_used_at: clock.now() } })).catch(
    (err: unknown) => log.warn({ err }, "could not record a key's use"),
  );

  return found.agent
    ? {
        ...agentOf(found.agent),
        filesOnly: filesOnly(found),
        newKeyId: found.first_report_id ? undefined : found.id,
      }
    : personOf(found.user, { prefix: found.prefix, readOnly: found.read_only });
}
