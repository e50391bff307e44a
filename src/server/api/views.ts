import { z } from "zod";
import {
  blockSchema,
  eventSchema,
  factSchema,
  jsonNodeSchema,
  rowSchema,
  tileSchema,
  totalsSchema,
} from "@/core/view/blocks";
import { PAGE_SIZE } from "@/core/view/page-size";
import { queryReport } from "@/server/services/views/query";
import { rest } from "./meta";
import { byId, downloadSchema, searchZone, text } from "./schemas";
import { router, signedInOrVisitor } from "./trpc";

const PATH_ADVICE = 'write it as a JSON list of keys, such as ["rows",0]';

const path = z
  .string()
  .transform((sent, ctx): unknown => {
    try {
      return JSON.parse(sent);
    } catch {
      ctx.addIssue(PATH_ADVICE);
      return z.NEVER;
    }
  })
  .pipe(z.array(z.union([z.string(), z.number()], PATH_ADVICE), PATH_ADVICE));

const block = text().optional().describe("A block's `id`. Default: the first table.");

const search = z.string().max(1000);

const selection = {
  sort: z.int().min(0).optional().describe("A column's index."),
  order: z.enum(["asc", "desc"]).optional(),
  search: search.optional().describe("Keeps rows that hold all of these words. Put a phrase in quotes."),
  timezone: searchZone,
};

const rowsQuery = byId.extend({
  block,
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(1000).default(PAGE_SIZE),
  ...selection,
  path: path.optional().describe('In a JSON block, the node whose children to page: `["rows",0]`.'),
});

const rows = z.object({
  rows: z
    .array(z.union([rowSchema, eventSchema, jsonNodeSchema, tileSchema, factSchema, z.string()]))
    .describe("A table's rows, a timeline's events, a JSON node's children, or the parts of long markdown."),
  total: z.number(),
  totals: totalsSchema.optional().describe("For a table: the totals of all the rows that pass the filter."),
  indexes: z.array(z.number()).optional().describe("Each row's position before sorting and filtering."),
});

/** A link's visitor calls these too, so each must answer from the one report alone. */
const readers = signedInOrVisitor("report");

export const viewsRouter = router({
  get: readers
    .meta(rest("GET", "/reports/{id}/view", "Read a report as blocks, each with its first page"))
    .input(
      byId.extend({
        block,
        index: z
          .int()
          .min(0)
          .optional()
          .describe("A row's position as sent. Gives the blocks inside that row of `block`."),
      }),
    )
    .output(z.object({ blocks: z.array(blockSchema) }))
    .query(async ({ ctx, input }) => {
      const { id, block, index } = input;
      const blocks =
        index === undefined
          ? queryReport(ctx, id, "view", undefined)
          : queryReport(ctx, id, "rowView", { block, index });
      return { blocks: await blocks };
    }),

  raw: readers
    .meta(rest("GET", "/reports/{id}/raw", "Read the payload as one JSON block, to page through `rows`"))
    .input(byId)
    .output(blockSchema)
    .query(({ ctx, input }) => queryReport(ctx, input.id, "raw", undefined)),

  rows: readers
    .meta(rest("GET", "/reports/{id}/rows", "Page, sort and filter a block"))
    .input(rowsQuery)
    .output(rows)
    .query(({ ctx, input }) => queryReport(ctx, input.id, "rows", input)),

  find: readers
    .meta(rest("GET", "/reports/{id}/find", "Find the part of a report's text that best matches a search"))
    .input(byId.extend({ search, timezone: searchZone }))
    .output(z.object({ hit: z.object({ block: z.string(), part: z.number() }).nullable() }))
    .query(async ({ ctx, input }) => ({ hit: await queryReport(ctx, input.id, "find", input) })),

  export: readers
    .meta(rest("GET", "/reports/{id}/export", "Download a table or a whole report", { download: true }))
    .input(
      byId.extend({
        format: z.enum(["csv", "xlsx", "md", "json"]),
        block,
        ...selection,
        public: z.boolean().optional().describe("Leaves out who filed it, as for a link's visitor."),
      }),
    )
    .output(downloadSchema)
    .query(({ ctx, input }) =>
      queryReport(ctx, input.id, "export", {
        ...input,
        isPublic: ctx.actor.kind === "visitor" || input.public === true,
      }),
    ),
});
