import { z } from "zod";
import { anyJson } from "@/core/json/schema";
import { directionSchema } from "@/core/settings/settings";
import { columnSchema, eventSchema, rowSchema } from "@/core/view/blocks";

const place = { block: z.string(), title: z.string().nullable() };
const rangesSchema = z
  .array(z.tuple([z.number(), z.number()]))
  .describe("Places in the block, each from its first (inclusive) to its last (exclusive).");

const metricChangeSchema = z.object({
  field: z.string(),
  label: z.string(),
  before: z.number().nullable(),
  after: z.number().nullable(),
  unit: z.string().nullable(),
  before_unit: z.string().nullable().describe("Where it differs from `unit`, the two cannot be subtracted."),
  before_text: z.string().optional().describe("As it was written, where it came as text."),
  after_text: z.string().optional(),
  good: directionSchema.optional(),
});
export type MetricChange = z.infer<typeof metricChangeSchema>;

const factChangeSchema = z.object({ label: z.string(), before: anyJson, after: anyJson });
export type FactChange = z.infer<typeof factChangeSchema>;

const placedRowSchema = z.object({ index: z.number(), row: rowSchema });
const changedRowSchema = placedRowSchema.extend({
  cells: z.array(z.object({ column: z.number(), before: anyJson, after: anyJson })),
});
export type ChangedRow = z.infer<typeof changedRowSchema>;

const tableChangeSchema = z.object({
  ...place,
  columns: z.array(columnSchema).describe("Every row here, removed ones too, is laid out in these."),
  key: z.array(z.number()).describe("The columns on which rows were matched; empty for the whole row."),
  carries_over: z.boolean().describe("False where each report brings its own rows, so that none is gone."),
  added: z.number(),
  removed: z.number(),
  changed: z.number(),
  absent: z
    .number()
    .describe("Earlier rows that are not here, where nothing yet tells whether rows carry over."),
  added_rows: z.array(placedRowSchema).describe("The first of them, as are the next two."),
  removed_rows: z.array(placedRowSchema),
  changed_rows: z.array(changedRowSchema),
  earlier_numbers: z
    .array(z.tuple([z.number(), z.number(), anyJson]))
    .describe(
      "For changed rows past `changed_rows`: a row's index, a column's, and the number that was there.",
    ),
  added_ranges: rangesSchema,
  changed_ranges: rangesSchema,
  added_columns: z.array(z.string()),
  removed_columns: z.array(z.string()),
});
export type TableChange = z.infer<typeof tableChangeSchema>;

const namedEventSchema = eventSchema.omit({ detail: true });
const timelineChangeSchema = z.object({
  ...place,
  added: z.number(),
  removed: z.number().describe("Only events that have a status count as gone."),
  changed: z.number(),
  added_events: z.array(namedEventSchema).describe("The newest of them, as are the next two."),
  removed_events: z.array(namedEventSchema),
  changed_events: z.array(namedEventSchema.extend({ before: anyJson, after: anyJson })),
  added_ranges: rangesSchema,
});
export type TimelineChange = z.infer<typeof timelineChangeSchema>;

const spanSchema = z.object({ kind: z.enum(["same", "added", "removed"]), text: z.string() });
export type Span = z.infer<typeof spanSchema>;

const textChangeSchema = z.object({
  ...place,
  rewritten: z.boolean().describe("The two texts have too little in common for their edits to help."),
  edited: z.number().describe("How many passages differ."),
  edits: z.array(z.array(spanSchema)).describe("The first of them."),
});
export type TextChange = z.infer<typeof textChangeSchema>;

/** Each list holds only what differs. */
export const changesSchema = z.object({
  summary: z.string().describe("One line, such as `3 new leads, 1 gone; errors 3 → 7`."),
  notability: z.number().describe("How notable the first thing in `summary` is, from 0 to 1."),
  metrics: z.array(metricChangeSchema),
  facts: z.array(factChangeSchema),
  tables: z.array(tableChangeSchema),
  timelines: z.array(timelineChangeSchema),
  texts: z.array(textChangeSchema),
  other: z
    .array(z.object({ ...place, gone: z.boolean() }))
    .describe("Blocks of JSON that differ, and blocks that are gone."),
});
export type Changes = z.infer<typeof changesSchema>;

export const EMPTY_CHANGES: Omit<Changes, "summary"> = {
  notability: 0,
  metrics: [],
  facts: [],
  tables: [],
  timelines: [],
  texts: [],
  other: [],
};
