import { actionType, type AuditAction } from "@/core/audit-actions";
import type { JsonObject } from "@/core/json/value";
import type { Transaction } from "@/server/platform/db/database";
import type { Platform } from "@/server/platform/platform";
import { describeActor, type Actor } from "./actor";

/**
 * Records a change in the transaction that makes it. Every change of access is audited, so this is also how
 * caches and sockets learn of one: at once in this process, and from the log itself in any other.
 */
export async function audit(
  ctx: Pick<Platform, "clock" | "events"> & { actor: Actor },
  tx: Transaction,
  action: AuditAction,
  target: string,
  detail: JsonObject = {},
): Promise<number> {
  const { id } = await tx.auditEntry.create({
    data: {
      at: ctx.clock.now(),
      actor: describeActor(ctx.actor),
      action,
      target,
      detail: JSON.stringify(detail),
    },
  });
  if (actionType(action).changesAccess) tx.afterCommit(() => ctx.events.emit("accessChanged"));
  return id;
}
