import { z } from "zod";
import { auditPageSchema, listAuditEntries } from "@/server/services/audit/list";
import { previewRetention } from "@/server/services/retention/preview";
import { getRetention, setRetention } from "@/server/services/retention/setting";
import { getStorage, storageSchema, tallySchema } from "@/server/services/storage/usage";
import { rest } from "./meta";
import { done, paging, text } from "./schemas";
import { router, signedIn } from "./trpc";

const days = z.int().min(0).max(36500);
const numbersDays = days
  .nullable()
  .describe("How long a series' numbers are kept: 0 for ever, null only as long as their reports.");

const retention = z.object({
  days: z.number(),
  numbers_days: numbersDays,
  set_by_environment: z.boolean(),
  last_sweep_at: z.string().nullable(),
  paused: z.string().nullable().describe("Why nothing is being deleted just now, if that is so."),
  paused_until: z
    .string()
    .nullable()
    .describe("Nothing is deleted before then, whatever retention is set to."),
});

const byDays = z.object({ days: days.describe("0 keeps reports for ever.") });

export const adminRouter = router({
  retention: signedIn
    .meta(rest("GET", "/retention", "Read how long reports and numbers are kept", { refuses: ["FORBIDDEN"] }))
    .output(retention)
    .query(({ ctx }) => getRetention(ctx)),

  setRetention: signedIn
    .meta(rest("PUT", "/retention", "Set how long reports and numbers are kept", { refuses: ["CONFLICT"] }))
    .input(byDays.extend({ numbers_days: numbersDays }).partial().strict())
    .output(done)
    .mutation(({ ctx, input }) => setRetention(ctx, input.days, input.numbers_days)),

  previewRetention: signedIn
    .meta(
      rest("GET", "/retention/preview", "Count what a retention would delete now", {
        refuses: ["FORBIDDEN"],
      }),
    )
    .input(byDays)
    .output(tallySchema)
    .query(({ ctx, input }) => previewRetention(ctx, input.days)),

  storage: signedIn
    .meta(rest("GET", "/storage", "Read how much each agent stores", { refuses: ["FORBIDDEN"] }))
    .output(storageSchema)
    .query(({ ctx }) => getStorage(ctx)),

  audit: signedIn
    .meta(rest("GET", "/audit", "List the audit log, newest first", { refuses: ["FORBIDDEN"] }))
    .input(
      z
        .object({
          action: text().optional().describe("Its beginning, such as `key` or `key.revoke`."),
          actor: text().optional(),
          target: text().optional(),
          since: text().optional().describe("A date or a time, included."),
          until: text().optional().describe("A date or a time, not included."),
          ...paging,
        })
        .prefault({}),
    )
    .output(auditPageSchema)
    .query(({ ctx, input }) => listAuditEntries(ctx, input)),
});
