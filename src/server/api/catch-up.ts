import { z } from "zod";
import { catchUpSchema } from "@/core/catch-up/catch-up";
import { readTimeFilter } from "@/core/report/filters";
import { HOUR } from "@/core/time";
import { getCatchUp } from "@/server/services/catch-up/get";
import { markRead } from "@/server/services/catch-up/mark-read";
import { rest } from "./meta";
import { done, paging, text } from "./schemas";
import { router, signedIn } from "./trpc";

const MOST_HOURS = 10 * 366 * 24;

const span = z
  .object({
    since: text()
      .optional()
      .describe("A date or a time. Default: what a person has not read; for an agent, a day ago."),
    hours: z
      .number()
      .positive()
      .max(MOST_HOURS)
      .optional()
      .describe("In place of `since`: this many hours ago."),
    after: text().optional().describe("In place of `since`: the `as_of` of an earlier catch-up."),
    ...paging,
  })
  .refine(({ since, hours, after }) => [since, hours, after].filter(Boolean).length < 2, {
    path: ["since"],
    message: "send only one of since, hours and after",
  });

export const catchUpRouter = router({
  get: signedIn
    .meta(rest("GET", "/catch-up", "See what happened since a moment, the most notable first"))
    .input(span.prefault({}))
    .output(catchUpSchema)
    .query(({ ctx, input: { since, hours, ...page } }) =>
      getCatchUp(ctx, {
        since: hours ? new Date(+ctx.clock.now() - hours * HOUR) : readTimeFilter("since", since),
        ...page,
      }),
    ),

  markRead: signedIn
    .meta(rest("POST", "/catch-up/read", "Mark one series, or everything, as read"))
    .input(
      z.strictObject({
        as_of: text().describe("That of the catch-up that you read. What came later stays unread."),
        series_id: text().optional().describe("Default: all."),
      }),
    )
    .output(done)
    .mutation(({ ctx, input }) => markRead(ctx, input)),
});
