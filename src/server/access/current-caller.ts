import { Refusal } from "@/core/refusal";
import { withWriteCheck, type Database, type Transaction } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import type { Person } from "./actor";

function credentialOf({ key, sessionId, connectionId }: Person): Prisma.UserWhereInput {
  if (connectionId) return { connections: { some: { id: connectionId } } };
  return key
    ? { keys: { some: { prefix: key.prefix, agent_name: null } } }
    : { sessions: { some: { id: sessionId } } };
}

async function assertStillSignedIn(tx: Transaction, person: Person): Promise<void> {
  const { userId, role } = person;
  if (await tx.user.count({ where: { id: userId, role, deactivated_at: null, ...credentialOf(person) } }))
    return;
  throw new Refusal("UNAUTHORIZED", "Your access changed during this request. Sign in again.");
}

/**
 * A request can wait its turn to write while its caller's access is being ended, and could then make a key that
 * outlives the reset. So each of a person's writes first checks that their key or sign-in, and their role, remain.
 */
export function databaseFor(db: Database, person: () => Person): Database {
  return withWriteCheck(db, (tx) => assertStillSignedIn(tx, person()));
}
