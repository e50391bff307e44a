import { z } from "zod";
import { digestSchema, getDigest, sendDigestNow, setDigest } from "@/server/services/digest/setting";
import { getMailPreferences, mailSchema, setMailPreferences } from "@/server/services/mail/preferences";
import { sendTestMail } from "@/server/services/mail/send-test";
import { heldUpMailSchema, listHeldUpMail } from "@/server/services/mail/status";
import { rest } from "./meta";
import { done, subscribed, text } from "./schemas";
import { open, router, signedIn } from "./trpc";

/** A field such as `to` is refused, and not ignored. */
const noFields = z.strictObject({}).optional();

export const mailRouter = router({
  /** For the sign-in page, which offers a reset only if so. */
  available: open.output(z.boolean()).query(({ ctx }) => ctx.settings.mail !== undefined),

  get: signedIn
    .meta(rest("GET", "/me/mail", "Read what you get by mail", { refuses: ["FORBIDDEN"] }))
    .output(mailSchema)
    .query(({ ctx }) => getMailPreferences(ctx)),

  update: signedIn
    .meta(rest("PATCH", "/me/mail", "Choose the alerts and reports that you get by mail"))
    .input(z.strictObject(subscribed).partial())
    .output(done)
    .mutation(({ ctx, input }) => setMailPreferences(ctx, input)),

  test: signedIn
    .meta(rest("POST", "/me/mail/test", "Send yourself a test mail", { refuses: ["TOO_MANY_REQUESTS"] }))
    .input(noFields)
    .output(z.object({ delivered: z.boolean(), result: z.string() }))
    .mutation(({ ctx }) => sendTestMail(ctx)),

  heldUp: signedIn
    .meta(rest("GET", "/mail/held-up", "List the people whose mail is failing", { refuses: ["FORBIDDEN"] }))
    .output(heldUpMailSchema)
    .query(({ ctx }) => listHeldUpMail(ctx)),
});

export const digestRouter = router({
  get: signedIn
    .meta(rest("GET", "/me/digest", "Read when and where you get your digest", { refuses: ["FORBIDDEN"] }))
    .output(digestSchema)
    .query(({ ctx }) => getDigest(ctx)),

  set: signedIn
    .meta(rest("PUT", "/me/digest", "Schedule your digest, or turn it off", { refuses: ["NOT_FOUND"] }))
    .input(
      z.strictObject({
        cron: text().trim().optional().describe("Such as `0 8 * * 1-5`, for weekdays at eight."),
        timezone: text().trim().optional().describe("Such as `Europe/Berlin`."),
        webhook_id: text()
          .nullish()
          .describe("A chat webhook of yours. Without one, the digest goes by mail."),
        off: z.boolean().optional(),
      }),
    )
    .output(digestSchema)
    .mutation(({ ctx, input }) => setDigest(ctx, input)),

  sendNow: signedIn
    .meta(rest("POST", "/me/digest/send", "Send your digest now"))
    .input(noFields)
    .output(done)
    .mutation(({ ctx }) => sendDigestNow(ctx)),
});
