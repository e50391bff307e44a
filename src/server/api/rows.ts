import { z } from "zod";
import { allRowsSchema, rowHistorySchema } from "@/core/rows/schemas";
import { exportAllRows, listAllRows } from "@/server/services/rows/all-rows";
import { getRowHistory } from "@/server/services/rows/history";
import { findMentions, mentionsSchema } from "@/server/services/rows/mentions";
import { nameRow } from "@/server/services/rows/name-row";
import { rest } from "./meta";
import { byId, downloadSchema, paging, searchZone, tableId } from "./schemas";
import { router, signedIn } from "./trpc";

const row = z
  .string()
  .min(1)
  .max(1024)
  .describe("The text of its identifying cell, or of several joined by ` / `.");
const page = { limit: z.int().min(1).max(1000).default(100), cursor: paging.cursor };

const choice = byId.extend({
  block: tableId,
  search: z.string().max(1000).optional().describe("Keeps rows that hold all of these words."),
  timezone: searchZone,
  sort: z
    .string()
    .max(1024)
    .optional()
    .describe(
      "A column's key, `row`, `first_seen`, `last_seen` or `present`. Default: the latest seen first.",
    ),
  order: z.enum(["asc", "desc"]).optional(),
});

/** The rows of a table through all the reports of a series. */
export const rowsRouter = router({
  history: signedIn
    .meta(rest("GET", "/series/{id}/row", "Read one row's past"))
    .input(byId.extend({ row, block: tableId, ...page }))
    .output(rowHistorySchema)
    .query(({ ctx, input }) => getRowHistory(ctx, input)),

  list: signedIn
    .meta(rest("GET", "/series/{id}/rows", "List every row that a series has reported"))
    .input(choice.extend(page))
    .output(allRowsSchema)
    .query(({ ctx, input }) => listAllRows(ctx, input)),

  export: signedIn
    .meta(
      rest("GET", "/series/{id}/rows/export", "Download every row that a series has reported", {
        download: true,
      }),
    )
    .input(choice.extend({ format: z.enum(["csv", "xlsx"]) }))
    .output(downloadSchema)
    .query(({ ctx, input }) => exportAllRows(ctx, input)),

  mentions: signedIn
    .meta(rest("GET", "/series/{id}/row/mentions", "Find a row's name in other agents' reports"))
    .input(byId.extend({ row }))
    .output(mentionsSchema)
    .query(({ ctx, input }) => findMentions(ctx, input.id, input.row)),

  name: signedIn
    .meta(rest("GET", "/reports/{id}/row-name", "Find the name under which a series knows a report's row"))
    .input(byId.extend({ block: tableId, index: z.int().min(0).describe("Its position as sent, from 0.") }))
    .output(z.object({ row: z.string() }))
    .query(({ ctx, input }) => nameRow(ctx, input)),
});
