import { z } from "zod";
import { ROLES } from "@/server/access/actor";
import { asPerson } from "@/server/access/policy";
import { arePasswordsOn, findPasswordHash } from "@/server/auth/passwords/store";
import type { Context } from "@/server/services/context";

export const meSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  has_password: z.boolean().describe("False for someone who only uses single sign-on."),
  public_url: z.string().describe("The address that agents should use."),
});

export async function getMe(ctx: Context): Promise<z.infer<typeof meSchema>> {
  const { userId: id, email, role } = asPerson(ctx.actor);
  const { name } = await ctx.db.user.findUniqueOrThrow({ where: { id } });
  const has_password = arePasswordsOn(ctx) && (await findPasswordHash(ctx.db, id)) !== undefined;
  return { id, name, email, role, has_password, public_url: ctx.settings.publicUrl };
}
