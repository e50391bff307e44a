import { feedPageSchema } from "@/core/feed/entry";
import { listFeed } from "@/server/services/feed/list";
import { listRun } from "@/server/services/feed/run";
import { rest } from "./meta";
import { reportFilters, summaryPage } from "./report-lists";
import { byId, dayZone, paging, text } from "./schemas";
import { router, signedIn } from "./trpc";

/** Reports as the page lists them. A program that wants every report uses `reports.list`. */
export const feedRouter = router({
  list: signedIn
    .meta(
      rest("GET", "/feed", "List reports, with each run of routine ones folded into one entry", {
        refuses: ["FORBIDDEN"],
      }),
    )
    .input(reportFilters.extend({ timezone: dayZone }).prefault({}))
    .output(feedPageSchema)
    .query(({ ctx, input }) => listFeed(ctx, input)),

  run: signedIn
    .meta(rest("GET", "/feed/{id}/run", "List the earlier reports that are folded into an entry"))
    .input(byId.extend({ oldest_cursor: text().describe("From the entry's `run`."), ...paging }))
    .output(summaryPage)
    .query(({ ctx, input }) => listRun(ctx, input)),
});
