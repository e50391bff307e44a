import { z } from "zod";
import { NAME_LENGTH } from "@/core/people";
import { ROLES } from "@/server/access/actor";
import { redeemLink } from "@/server/auth/passwords/redeem-link";
import { accessSchema, listAccessOf } from "@/server/auth/recovery/list";
import { describeLink, issueResetLink, linkSchema } from "@/server/auth/recovery/reset-link";
import { unlinkIdentity } from "@/server/auth/sso/accounts";
import { addPerson } from "@/server/services/people/add";
import { deactivatePerson, reactivatePerson } from "@/server/services/people/deactivate";
import { listColleagues, listPeople, peopleSchema } from "@/server/services/people/list";
import { getMe, meSchema } from "@/server/services/people/me";
import { setRole } from "@/server/services/people/role";
import { rest } from "./meta";
import { done, text } from "./schemas";
import { open, router, signedIn } from "./trpc";

const byToken = z.object({ token: text() });
const byEmail = z.object({ email: text() });
const oneTimeLink = z.string().describe("A one-time link into their account. It works for three days.");
const mailed = z.boolean().describe("Whether an invitation is being mailed to them, with a link of its own.");

export const peopleRouter = router({
  me: signedIn
    .meta(rest("GET", "/me", "Read who you are", { refuses: ["FORBIDDEN"] }))
    .output(meSchema)
    .query(({ ctx }) => getMe(ctx)),

  list: signedIn
    .meta(rest("GET", "/people", "List people", { refuses: ["FORBIDDEN"] }))
    .output(peopleSchema)
    .query(({ ctx }) => listPeople(ctx)),

  directory: signedIn
    .output(z.object({ people: z.array(z.object({ name: z.string(), email: z.string() })) }))
    .query(async ({ ctx }) => ({ people: await listColleagues(ctx) })),

  invite: signedIn
    .meta(rest("POST", "/people", "Invite a person", { status: 201, refuses: ["CONFLICT"] }))
    .input(byEmail.extend({ role: z.enum(ROLES).default("member") }).strict())
    .output(
      z.object({ id: z.string(), email: z.string(), url: oneTimeLink.optional(), mailed: mailed.optional() }),
    )
    .mutation(({ ctx, input }) => addPerson(ctx, input)),

  access: signedIn
    .meta(
      rest("GET", "/people/{email}/access", "List all that reads in a person's name", {
        refuses: ["FORBIDDEN"],
      }),
    )
    .input(byEmail)
    .output(accessSchema)
    .query(({ ctx, input }) => listAccessOf(ctx, input.email)),

  resetLink: signedIn
    .meta(
      rest("POST", "/people/{email}/reset-link", "Make a link that sets a new password", {
        refuses: ["CONFLICT"],
      }),
    )
    .input(
      byEmail
        .extend({
          compromised: z
            .boolean()
            .default(false)
            .describe(
              "Someone else may have got in. Ends all that reads in their name now; their agents go on filing.",
            ),
        })
        .strict(),
    )
    .output(z.object({ url: oneTimeLink, mailed }))
    .mutation(({ ctx, input }) => issueResetLink(ctx, input)),

  unlink: signedIn
    .meta(
      rest("POST", "/people/{email}/unlink", "Unlink a person from single sign-on", {
        refuses: ["CONFLICT"],
      }),
    )
    .input(byEmail.strict())
    .output(done)
    .mutation(({ ctx, input }) => unlinkIdentity(ctx, input.email)),

  setRole: signedIn
    .meta(rest("PUT", "/people/{email}/role", "Change a person's role", { refuses: ["CONFLICT"] }))
    .input(byEmail.extend({ role: z.enum(ROLES) }).strict())
    .output(done)
    .mutation(({ ctx, input }) => setRole(ctx, input)),

  deactivate: signedIn
    .meta(rest("POST", "/people/{email}/deactivate", "Deactivate a person", { refuses: ["CONFLICT"] }))
    .input(
      byEmail
        .extend({
          new_owner: text().optional().describe("The email of whoever gets their agents. By default, yours."),
          keep_agent_keys: z
            .boolean()
            .default(false)
            .describe("Lets the agent keys that they made go on filing."),
        })
        .strict(),
    )
    .output(done)
    .mutation(({ ctx, input }) => deactivatePerson(ctx, input)),

  reactivate: signedIn
    .meta(rest("POST", "/people/{email}/reactivate", "Let a deactivated person sign in again"))
    .input(byEmail.strict())
    .output(done)
    .mutation(({ ctx, input }) => reactivatePerson(ctx, input.email)),

  /** What the sign-in page calls the identity provider, or null if there is none, and whether passwords are off. */
  singleSignOn: open
    .output(z.object({ name: z.string().nullable(), only: z.boolean() }))
    .query(({ ctx }) => ({ name: ctx.settings.oidc?.name ?? null, only: ctx.settings.oidc?.only ?? false })),

  inspectLink: open
    .input(byToken)
    .output(linkSchema)
    .query(({ ctx, input }) => describeLink(ctx, input.token)),

  redeemLink: open
    .input(
      byToken
        .extend({
          password: z.string(),
          compromised: z.boolean().optional(),
          email: text().optional(),
          name: text(NAME_LENGTH).optional(),
        })
        .strict(),
    )
    .output(z.object({ email: z.string() }))
    .mutation(({ ctx, input }) => redeemLink(ctx, input)),
});
