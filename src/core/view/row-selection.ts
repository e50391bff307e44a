import { z } from "zod";

/** Rows of a table as a model asks for them: by names, since it has not seen the columns' positions. */
export const rowSelectionSchema = z.object({
  block: z.string().max(1000).optional().describe("A table's key. Default: the first."),
  search: z.string().max(1000).optional().describe("Rows with all these words."),
  sort: z.string().max(1000).optional().describe("A column."),
  order: z.enum(["asc", "desc"]).optional().describe("Default: asc."),
  limit: z.int().min(1).optional().describe("At most this many rows."),
});
export type RowSelection = z.infer<typeof rowSelectionSchema>;
