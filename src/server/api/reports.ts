import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { questionSchema } from "@/core/replies/schemas";
import { receiptSchema, reportArgumentsSchema, reportSchema, summarySchema } from "@/core/report/schemas";
import { rowSelectionSchema } from "@/core/view/row-selection";
import { findVisibleAgent } from "@/server/services/agents/find";
import { fileBatch, fileReport, fileReportAs } from "@/server/services/filing/file";
import { deleteReport } from "@/server/services/reports/delete";
import { getReport, getReportDetails } from "@/server/services/reports/get";
import { listReports } from "@/server/services/reports/list";
import { pinReport } from "@/server/services/reports/pin";
import { listReportTypes } from "@/server/services/reports/types";
import { getReportPage, reportPageSchema } from "@/server/services/views/report-page";
import { rest, type RestRoute } from "./meta";
import { reportFilters, summaryPage } from "./report-lists";
import { afterCursor, byId, byName, done, text, unparsed } from "./schemas";
import { router, signedIn } from "./trpc";

const filing: Partial<RestRoute> = { status: 201, refuses: ["CONFLICT", "TOO_MANY_REQUESTS"] };

const filters = reportFilters.extend({
  after: afterCursor,
});

export const reportsRouter = router({
  create: signedIn
    .meta(rest("POST", "/reports", "File a report", filing))
    .input(unparsed(reportArgumentsSchema))
    .output(receiptSchema)
    .mutation(({ ctx, input }) => fileReport(ctx, input)),

  createAs: signedIn
    .meta(rest("POST", "/agents/{name}/reports", "File a report as the key's own agent", filing))
    .input(unparsed(reportArgumentsSchema.extend(byName.shape)))
    .output(receiptSchema)
    .mutation(({ ctx, input }) => fileReportAs(ctx, input)),

  createMany: signedIn
    .meta(rest("POST", "/reports/batch", "File up to 1,000 reports: all or none", filing))
    .input(unparsed(z.object({ reports: z.array(reportArgumentsSchema) })))
    .output(z.object({ receipts: z.array(receiptSchema) }))
    .mutation(({ ctx, input }) => fileBatch(ctx, input)),

  list: signedIn
    .meta(rest("GET", "/reports", "List reports"))
    .input(filters.prefault({}))
    .output(summaryPage)
    .query(({ ctx, input }) => listReports(ctx, input)),

  listOf: signedIn
    .meta(rest("GET", "/agents/{name}/reports", "List one agent's reports"))
    .input(filters.omit({ agent_name: true }).extend(byName.shape))
    .output(summaryPage)
    .query(async ({ ctx, input }) =>
      listReports(ctx, { ...input, agent_name: (await findVisibleAgent(ctx, input.name)).name }),
    ),

  types: signedIn
    .meta(rest("GET", "/report-types", "List the types of report"))
    .input(z.object({ agent_name: text().optional() }).prefault({}))
    .output(z.object({ report_types: z.array(z.string()) }))
    .query(({ ctx, input }) => listReportTypes(ctx, input.agent_name)),

  get: signedIn
    .meta(rest("GET", "/reports/{id}", "Read a report"))
    .input(byId)
    .output(reportSchema)
    .query(({ ctx, input }) => getReport(ctx, input.id)),

  /** A report, or some rows of one of its tables, in parts of about `bytes` of JSON. */
  page: signedIn
    .input(
      byId.extend({
        offset: z.int().min(0).default(0),
        bytes: z.int().min(0).max(LIMITS.toolResultBytes),
        rows: rowSelectionSchema.optional(),
      }),
    )
    .output(reportPageSchema)
    .query(({ ctx, input }) => getReportPage(ctx, input)),

  summary: signedIn
    .meta(rest("GET", "/reports/{id}/summary", "Read a report without its payload"))
    .input(byId)
    .output(
      summarySchema.extend({
        size_bytes: z.number(),
        series_id: z.string().nullable(),
        can_manage: z.boolean(),
        question: questionSchema.nullable(),
        can_reply: z.boolean().describe("Whether the caller may answer its question, and leave notes."),
      }),
    )
    .query(({ ctx, input }) => getReportDetails(ctx, input.id)),

  pin: signedIn
    .meta(rest("PUT", "/reports/{id}/pin", "Keep a report past retention, or stop keeping it"))
    .input(byId.extend({ pinned: z.boolean() }).strict())
    .output(done)
    .mutation(({ ctx, input }) => pinReport(ctx, input.id, input.pinned)),

  delete: signedIn
    .meta(rest("DELETE", "/reports/{id}", "Delete a report"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => deleteReport(ctx, input.id)),
});
