import { z } from "zod";
import { NUMBER_NAME_LENGTH } from "@/core/my-numbers/limits";
import { myNumberSchema, showSchema } from "@/core/my-numbers/schemas";
import { addMyNumber, removeMyNumber, updateMyNumber } from "@/server/services/my-numbers/change";
import { listMyNumbers } from "@/server/services/my-numbers/list";
import { getWall, wallSchema } from "@/server/services/my-numbers/wall";
import { rest } from "./meta";
import { byId, done, rowName, searchZone, tableId, text } from "./schemas";
import { router, signedIn, signedInOrVisitor } from "./trpc";

const timezone = searchZone.unwrap().default("UTC").describe("The zone in which days begin and end.");
const sums = z.boolean().default(true).describe("False is quicker, and leaves each sum's value null.");

const name = text(NUMBER_NAME_LENGTH).trim().min(1);

const newNumber = z.strictObject({
  metric: text(1024).min(1).describe("A label, or a key in the payload. In a table, a column."),
  series_id: text().optional(),
  block: tableId.describe("A table's `id`. Without `row`, the number is its column's total."),
  row: rowName.trim().min(1).optional(),
  report_type: text().optional().describe("In place of `series_id`: a total across the series of this type."),
  agent_name: text().optional().describe("Narrows such a total to one agent."),
  unit: text().nullable().optional().describe("For such a total, where its series use several."),
  name: name.optional(),
  show: showSchema.default("latest"),
});

/** The few numbers that a person keeps at the top of their overview. */
export const myNumbersRouter = router({
  list: signedIn
    .meta(rest("GET", "/me/numbers", "Read your numbers", { refuses: ["FORBIDDEN"] }))
    .input(z.object({ timezone, sums }).prefault({}))
    .output(z.object({ numbers: z.array(myNumberSchema) }))
    .query(({ ctx, input }) => listMyNumbers(ctx, input)),

  wall: signedInOrVisitor("wall")
    .meta(rest("GET", "/wall", "Read a wall, with its link's token", { refuses: ["FORBIDDEN"] }))
    .input(z.object({ timezone }).prefault({}))
    .output(wallSchema)
    .query(({ ctx, input }) => getWall(ctx, input.timezone)),

  add: signedIn
    .meta(rest("POST", "/me/numbers", "Add to your numbers", { refuses: ["NOT_FOUND"] }))
    .input(newNumber)
    .output(
      z.object({
        id: z.string(),
        name: z.string(),
        added: z.boolean().describe("False if it was there already."),
      }),
    )
    .mutation(({ ctx, input }) => addMyNumber(ctx, input)),

  update: signedIn
    .meta(rest("PATCH", "/me/numbers/{id}", "Rename or move one of your numbers, or change what it shows"))
    .input(
      byId
        .extend({
          name: name.optional(),
          show: showSchema.optional(),
          position: z.int().min(0).optional().describe("From 0."),
        })
        .strict(),
    )
    .output(done)
    .mutation(({ ctx, input }) => updateMyNumber(ctx, input)),

  remove: signedIn
    .meta(rest("DELETE", "/me/numbers/{id}", "Remove one of your numbers"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => removeMyNumber(ctx, input.id)),
});
