import { audit } from "@/server/access/audit";
import { assertAdminMayWrite } from "@/server/access/policy";
import type { Database } from "@/server/platform/db/database";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { endPublicLinks } from "./end";

export async function areLinksAllowed(db: Pick<Database, "store">): Promise<boolean> {
  return (await db.store.findFirstOrThrow()).public_links_off_at === null;
}

/** Turning links off ends all that exist. Turning them on again brings none back. */
export async function allowPublicLinks(ctx: Context, allowed: boolean): Promise<Done> {
  assertAdminMayWrite(ctx.actor);
  await ctx.db.write(async (tx) => {
    if (allowed === (await areLinksAllowed(tx))) return;
    await tx.store.updateMany({ data: { public_links_off_at: allowed ? null : ctx.clock.now() } });
    await audit(ctx, tx, "settings.links", "public links", { allowed });
    if (!allowed) await endPublicLinks(ctx, tx, {}, "Links were turned off.");
  });
  return DONE;
}
