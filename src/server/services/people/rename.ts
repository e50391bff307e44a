import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";

export async function rename(ctx: Context, name: string): Promise<Done> {
  const { userId: id } = asPerson(ctx.actor);
  assertMayChange(ctx.actor);
  await ctx.db.write((tx) => tx.user.update({ where: { id }, data: { name } }));
  return DONE;
}
