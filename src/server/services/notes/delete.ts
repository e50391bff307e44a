import { quote, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { asPerson, assertMayChange, visibleAgents } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { removeNotes } from "./remove";

export async function deleteNote(ctx: Context, id: string): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const note = await tx.reply.findFirst({ where: { id, kind: "note", agent: visibleAgents(ctx.actor) } });
    if (!note) throw new Refusal("NOT_FOUND", `There is no note ${quote(id)}. It may have been deleted.`);
    assertMayChange(ctx.actor);
    if (note.author_id !== asPerson(ctx.actor).userId)
      throw new Refusal("FORBIDDEN", "Only its author may delete a note.");

    await removeNotes(ctx, tx, { id });
    await audit(ctx, tx, "note.delete", note.report_id, { agent_name: note.agent_name });
  });
  return DONE;
}
