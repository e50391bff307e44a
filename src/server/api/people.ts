import { z } from "zod";
import { holderOfLink } from "@/server/services/people/link";
import { getMe, meSchema } from "@/server/services/people/me";
import { redeemLink } from "@/server/services/people/redeem";
import { rest } from "./meta";
import { described, text } from "./schemas";
import { open, router, signedIn } from "./trpc";

const byToken = z.object({ token: text() });

export const peopleRouter = router({
  me: signedIn
    .meta(rest("GET", "/me", "Read who you are", { refuses: ["FORBIDDEN"] }))
    .output(described(meSchema))
    .query(({ ctx }) => getMe(ctx)),

  /** Whose one-time link this is; nulls for the one that creates the first admin. */
  inspectLink: open.input(byToken).query(async ({ ctx, input }) => {
    const holder = await holderOfLink(ctx, input.token);
    return { email: holder?.email ?? null, name: holder?.name ?? null };
  }),

  redeemLink: open
    .input(byToken.extend({ password: z.string(), email: text().optional(), name: text(100).optional() }))
    .mutation(({ ctx, input }) => redeemLink(ctx, input)),
});
