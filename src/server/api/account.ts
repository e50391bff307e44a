import { z } from "zod";
import { NAME_LENGTH } from "@/core/people";
import { keySchema } from "@/server/auth/keys/list";
import { createPersonalKey, listPersonalKeys, revokePersonalKey } from "@/server/auth/keys/personal";
import { changePassword } from "@/server/auth/passwords/change";
import { accessSchema, listOwnAccess } from "@/server/auth/recovery/list";
import { rename } from "@/server/services/people/rename";
import { rest } from "./meta";
import { byId, done, text } from "./schemas";
import { router, signedIn } from "./trpc";

/** What each person manages for themselves. */
export const accountRouter = router({
  rename: signedIn
    .input(z.strictObject({ name: text(NAME_LENGTH).trim().min(1) }))
    .output(done)
    .mutation(({ ctx, input }) => rename(ctx, input.name)),

  changePassword: signedIn
    .input(
      z.strictObject({
        current_password: z.string().max(1024),
        new_password: z.string(),
        compromised: z.boolean().default(false),
      }),
    )
    .output(done)
    .mutation(({ ctx, input }) => changePassword(ctx, input)),

  access: signedIn
    .meta(rest("GET", "/me/access", "List all that reads in your name", { refuses: ["FORBIDDEN"] }))
    .output(accessSchema)
    .query(({ ctx }) => listOwnAccess(ctx)),

  keys: signedIn
    .meta(rest("GET", "/me/keys", "List your personal keys", { refuses: ["FORBIDDEN"] }))
    .output(z.object({ keys: z.array(keySchema) }))
    .query(({ ctx }) => listPersonalKeys(ctx)),

  createKey: signedIn
    .meta(rest("POST", "/me/keys", "Make a personal key", { status: 201 }))
    .input(z.strictObject({ label: text(NAME_LENGTH).optional(), read_only: z.boolean().default(false) }))
    .output(z.object({ id: z.string(), key: z.string() }))
    .mutation(({ ctx, input }) => createPersonalKey(ctx, input)),

  revokeKey: signedIn
    .meta(rest("DELETE", "/me/keys/{id}", "Revoke a personal key"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => revokePersonalKey(ctx, input.id)),
});
