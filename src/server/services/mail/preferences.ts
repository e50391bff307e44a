import { z } from "zod";
import { ATTENTION_KINDS, type AttentionKind } from "@/core/attention/kinds";
import { audit } from "@/server/access/audit";
import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { readChoices } from "@/server/services/webhooks/choices";
import { subscriptionOf } from "@/server/services/webhooks/describe";
import { ensureMailbox, findMailbox, requireMail } from "./mailbox";
import { holdUpOf, holdUpSchema } from "./status";

export const mailSchema = z.object({
  available: z.boolean().describe("Whether this server sends mail."),
  address: z.string(),
  attention_kinds: z.array(z.enum(ATTENTION_KINDS)),
  report_types: z.array(z.string()),
  held_up: holdUpSchema.nullable().describe("Null unless mail to you is waiting after a failure."),
});

export async function getMailPreferences(ctx: Context): Promise<z.infer<typeof mailSchema>> {
  const { userId, email } = asPerson(ctx.actor);
  const mailbox = await findMailbox(ctx.db, userId);
  const chosen = mailbox && subscriptionOf(mailbox);
  return {
    available: ctx.settings.mail !== undefined,
    address: email,
    attention_kinds: chosen?.attention_kinds ?? [],
    report_types: chosen?.report_types ?? [],
    held_up: mailbox && ctx.settings.mail ? await holdUpOf(ctx.db, mailbox.id) : null,
  };
}

/** Changes only what is sent. */
export async function setMailPreferences(
  ctx: Context,
  { attention_kinds, report_types }: { attention_kinds?: AttentionKind[]; report_types?: string[] },
): Promise<Done> {
  assertMayChange(ctx.actor);
  const { userId, email } = asPerson(ctx.actor);
  if (attention_kinds?.length || report_types?.length) requireMail(ctx);
  const data = await readChoices(ctx, { attention_kinds, report_types });
  await ctx.db.write(async (tx) => {
    const { id } = await ensureMailbox(ctx, tx, userId);
    await tx.webhook.update({ where: { id }, data });
    await audit(ctx, tx, "user.choose_mail", email, data);
  });
  return DONE;
}
