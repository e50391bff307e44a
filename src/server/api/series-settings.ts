import { getSettings, settingsSchema } from "@/server/services/series-settings/get";
import { settingsChangeSchema, updateSettings } from "@/server/services/series-settings/update";
import { rest } from "./meta";
import { byId, done, text } from "./schemas";
import { router, signedIn } from "./trpc";

const inReport = byId.extend({
  report_id: text()
    .optional()
    .describe("The report whose numbers and tables are meant. Default: the latest."),
});

export const seriesSettingsRouter = router({
  get: signedIn
    .meta(rest("GET", "/series/{id}/settings", "Read what a series' owner has said of its numbers and rows"))
    .input(inReport)
    .output(settingsSchema)
    .query(({ ctx, input }) => getSettings(ctx, input.id, input.report_id)),

  update: signedIn
    .meta(
      rest("PATCH", "/series/{id}/settings", "Say what a series' numbers mean, and what identifies its rows"),
    )
    .input(inReport.extend(settingsChangeSchema.shape).strict())
    .output(done)
    .mutation(({ ctx, input }) => updateSettings(ctx, input)),
});
