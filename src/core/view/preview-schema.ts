import { z } from "zod";
import { columnSchema, eventSchema, rowSchema, tileSchema } from "./blocks";

export const previewSchema = z
  .object({
    tiles: z.array(tileSchema).optional(),
    table: z
      .object({ columns: z.array(columnSchema), rows: z.array(rowSchema), row_count: z.number() })
      .optional(),
    timeline: z
      .object({ events: z.array(eventSchema.omit({ detail: true })), event_count: z.number() })
      .optional(),
    text: z.string().optional().describe("The first lines, as plain text."),
  })
  .meta({ id: "Preview", description: "The first of a report's content, in about 1 KB at most." });
export type Preview = z.infer<typeof previewSchema>;
