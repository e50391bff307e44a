import type { MessageContent } from "@/core/messages/event";
import { personOf } from "@/server/access/actor";
import type { User } from "@/server/platform/generated/sqlite/client";
import { getChanges } from "@/server/services/changes/get";
import type { Context } from "@/server/services/context";
import { queryReport } from "@/server/services/views/query";

export type Recipient = Pick<User, "id" | "email" | "role">;

/** A report as its recipient may read it now. Undefined if it cannot be read, so that one report holds up no queue. */
export async function readContent(
  ctx: Context,
  recipient: Recipient,
  id: string,
): Promise<MessageContent | undefined> {
  const asRecipient = { ...ctx, actor: personOf(recipient) };
  try {
    const parts = await queryReport(asRecipient, id, "messageParts", undefined);
    const { previous_id, summary } = await getChanges(asRecipient, id);
    return { changes: previous_id === null ? null : summary, parts };
  } catch (err) {
    ctx.log.warn({ err, report_id: id }, "could not read a report's content for a message");
    return undefined;
  }
}
