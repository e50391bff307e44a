import { EVERYONE, tidyEmail } from "@/core/people";
import { badRequest } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findAnyUser, findUser } from "@/server/services/people/find";
import { findManagedAgent } from "./find";

export async function setShare(
  ctx: Context,
  { name, email, can_reply = false }: { name: string; email: string; can_reply?: boolean },
  isShared: boolean,
): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const agent = await findManagedAgent(ctx, name);

    if (tidyEmail(email) === EVERYONE) {
      await tx.agent.update({
        where: { name },
        data: { shared_with_everyone: isShared, everyone_can_reply: can_reply },
      });
    } else {
      const user = await (isShared ? findUser : findAnyUser)(tx, email);
      if (isShared && user.id === agent.owner_id)
        throw badRequest(`${user.email} owns "${name}", and so needs no share.`);
      const share = { agent_name: name, user_id: user.id };
      await tx.share.deleteMany({ where: share });
      if (isShared) await tx.share.create({ data: { ...share, can_reply } });
    }
    await audit(ctx, tx, isShared ? "share.add" : "share.end", name, {
      with: tidyEmail(email),
      ...(can_reply && { can_reply }),
    });
  });
  return DONE;
}
