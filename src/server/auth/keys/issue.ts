import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { newKey } from "./verify";

interface KeyRights {
  /** Left out for a personal key. */
  agent_name?: string;
  user_id: string;
  read_only?: boolean;
  label?: string;
}

/** The only time that the key itself exists outside its holder's hands. */
export interface IssuedKey {
  id: string;
  key: string;
}

export async function issueKey(
  ctx: Context,
  tx: Transaction,
  rights: KeyRights,
  holder: string,
): Promise<IssuedKey> {
  const { key, hash, prefix } = newKey();
  const id = randomId();
  await tx.key.create({ data: { ...rights, id, hash, prefix, created_at: ctx.clock.now() } });
  await audit(ctx, tx, "key.create", holder, { prefix });
  return { id, key };
}
