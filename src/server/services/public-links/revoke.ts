import { quote, Refusal } from "@/core/refusal";
import { assertMayChange, visiblePublicLinks } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { endPublicLinks } from "./end";

export async function revokePublicLink(ctx: Context, id: string): Promise<Done> {
  assertMayChange(ctx.actor);
  await ctx.db.write(async (tx) => {
    if (await endPublicLinks(ctx, tx, { AND: [{ id }, visiblePublicLinks(ctx.actor)] })) return;
    throw new Refusal("NOT_FOUND", `You have no link ${quote(id)}. List your links to see their ids.`);
  });
  return DONE;
}
