import { z } from "zod";
import { intervalSchema, reducerSchema } from "@/core/trends/trend";
import { getTotals, totalsSchema } from "@/server/services/numbers/totals";
import { archiveSeries } from "@/server/services/series/archive";
import { seriesSchema } from "@/server/services/series/describe";
import { listSeries } from "@/server/services/series/list";
import { listMutedSeries, mutedSchema, muteSeries } from "@/server/services/series/mute";
import { getOverview, overviewSchema } from "@/server/services/series/overview";
import { listSeriesReports, seriesEntrySchema } from "@/server/services/series/reports";
import { getTrend, trendSchema } from "@/server/services/series/trend";
import { listSeriesTypes } from "@/server/services/series/types";
import { rest } from "./meta";
import { byId, dayZone, done, nextCursor, paging, tableId, text } from "./schemas";
import { router, signedIn } from "./trpc";

const filters = z.object({
  agent_name: text().optional(),
  report_type: text().optional().describe("Exact, or a prefix such as `ops.*`."),
  subject: text().optional(),
  archived: z
    .boolean()
    .optional()
    .describe("Only those that are, or only those that are not. Default: both."),
  ...paging,
});

const overviewFilters = z.object({
  archived: z.boolean().default(false).describe("Show the archived series instead."),
  search: text().optional().describe("Part of an agent's name."),
  cursor: paging.cursor,
});

const totalsRequest = z.object({
  metric: text().min(1).describe("A label, or a key in the payload."),
  reduce: reducerSchema.default("sum").describe("With `last`, the sum of each series' latest value."),
  report_type: filters.shape.report_type,
  agent_name: filters.shape.agent_name,
  since: text().optional().describe("A date or a time, included."),
  until: text().optional().describe("A date or a time, not included."),
  timezone: dayZone,
});

const trendRequest = byId.extend({
  metric: text().optional().describe("Only this metric, by its label or key. With `row`, a column."),
  block: tableId,
  row: text(1024).optional().describe("The numbers of this row of a table, instead of the report's own."),
  by: intervalSchema.optional().describe("One point for each day, week (from Monday) or month."),
  reduce: reducerSchema.optional().describe("How `by` makes one value of many. Default: `mean`."),
  timezone: dayZone,
  since: text().optional().describe("Only points that lie at or after this date or time."),
  points: z.int().min(12).max(2000).default(600).describe("A line with more points than this is thinned."),
});

export const seriesRouter = router({
  list: signedIn
    .meta(rest("GET", "/series", "List series, each with its latest report"))
    .input(filters.prefault({}))
    .output(z.object({ series: z.array(seriesSchema), next_cursor: nextCursor }))
    .query(({ ctx, input }) => listSeries(ctx, input)),

  overview: signedIn
    .meta(rest("GET", "/overview", "List the latest of each series, grouped by agent"))
    .input(overviewFilters.prefault({}))
    .output(overviewSchema)
    .query(({ ctx, input }) => getOverview(ctx, input)),

  types: signedIn
    .meta(rest("GET", "/series-types", "Count the active series of each type"))
    .output(z.object({ types: z.array(z.object({ report_type: z.string(), series_count: z.number() })) }))
    .query(({ ctx }) => listSeriesTypes(ctx)),

  trend: signedIn
    .meta(rest("GET", "/series/{id}/trend", "Read a series' metrics over time"))
    .input(trendRequest)
    .output(trendSchema)
    .query(({ ctx, input }) => getTrend(ctx, input)),

  totals: signedIn
    .meta(rest("GET", "/totals", "Total one metric across series"))
    .input(totalsRequest)
    .output(totalsSchema)
    .query(({ ctx, input }) => getTotals(ctx, input)),

  reports: signedIn
    .meta(rest("GET", "/series/{id}/reports", "List a series' reports in order of their periods"))
    .input(byId.extend(paging))
    .output(z.object({ reports: z.array(seriesEntrySchema), next_cursor: nextCursor }))
    .query(({ ctx, input }) => listSeriesReports(ctx, input)),

  archive: signedIn
    .meta(rest("PUT", "/series/{id}/archive", "Take a series off the overview, or put it back"))
    .input(byId.extend({ archived: z.boolean() }).strict())
    .output(done)
    .mutation(({ ctx, input }) => archiveSeries(ctx, input.id, input.archived)),

  mute: signedIn
    .meta(rest("PUT", "/series/{id}/mute", "Mute a series for yourself, or unmute it"))
    .input(byId.extend({ muted: z.boolean() }).strict())
    .output(done)
    .mutation(({ ctx, input }) => muteSeries(ctx, input.id, input.muted)),

  muted: signedIn
    .meta(rest("GET", "/me/muted", "List the series that you have muted", { refuses: ["FORBIDDEN"] }))
    .output(mutedSchema)
    .query(({ ctx }) => listMutedSeries(ctx)),
});
