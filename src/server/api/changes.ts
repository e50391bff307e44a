import { z } from "zod";
import { linesFromPrevious, linesSchema } from "@/server/services/changes/from-previous";
import { getChanges, reportChangesSchema } from "@/server/services/changes/get";
import { getPosition, positionSchema } from "@/server/services/series/position";
import { visitReport } from "@/server/services/series/visit";
import { rest } from "./meta";
import { byId, done, text } from "./schemas";
import { router, signedIn } from "./trpc";

/** A report in relation to the others of its series. */
export const changesRouter = router({
  get: signedIn
    .meta(rest("GET", "/reports/{id}/changes", "See what changed in a report"))
    .input(
      byId.extend({
        against: text().optional().describe("Another report of its series. Default: the one before."),
      }),
    )
    .output(reportChangesSchema)
    .query(({ ctx, input }) => getChanges(ctx, input.id, input.against)),

  /** For the overview's cards. */
  lines: signedIn
    .input(z.object({ ids: z.array(text()).max(30) }))
    .output(linesSchema)
    .query(({ ctx, input }) => linesFromPrevious(ctx, input.ids)),

  place: signedIn
    .meta(rest("GET", "/reports/{id}/place", "Find the reports before and after one in its series"))
    .input(byId)
    .output(positionSchema)
    .query(({ ctx, input }) => getPosition(ctx, input.id)),

  visit: signedIn
    .meta(rest("PUT", "/reports/{id}/visit", "Note that you have opened a report"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => visitReport(ctx, input.id)),
});
