import { z } from "zod";

// Kept out of `rule.ts`, which browsers import, so that they need not load zod.
export const ruleSchema = z
  .object({
    id: z.string(),
    metric: z.string().describe("The label of the metric or, with `row`, of the column."),
    field: z.string().describe("What the metric is known by, whatever its label."),
    path: z.string().describe("The metric's keys in the payload, when the rule was made."),
    block: z.string().optional().describe("With `row`: the id of the table."),
    row: z.string().optional().describe("The name of a row, or `*` for any row."),
    above: z.number().nullable(),
    below: z.number().nullable(),
    unit: z.string().nullable().describe("Of its limits: the metric's, when the rule was made."),
    missing_is_zero: z.boolean().optional().describe("Whether a missing number counts as 0."),
  })
  .meta({ id: "Rule" });
