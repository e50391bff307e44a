import { z } from "zod";
import { anyJson } from "@/core/json/schema";
import { directionSchema } from "@/core/settings/settings";

// Blocks as they travel to a reader: each holds its first page, and `rows` serves the rest.

export const BLOCK_KINDS = ["kpi", "table", "chart", "timeline", "markdown", "facts", "json"] as const;
export type BlockKind = (typeof BLOCK_KINDS)[number];

const decimalMark = z.enum([".", ","]);

export const tileSchema = z.object({
  label: z.string(),
  value: z.union([z.number(), z.string()]).nullable().describe("A number wherever the text reads as one."),
  unit: z.string().nullable().describe("A currency (`$`, `USD`), `%`, or a word such as `ms`."),
  text: z.string().optional().describe("The value as it was written, where it came as text."),
  decimal: decimalMark.optional().describe("The decimal mark that `text` shows beyond doubt."),
  readings: z
    .object({ ".": z.number(), ",": z.number() })
    .optional()
    .describe("Where the value depends on which mark is the decimal one, its value under each."),
  note: z.string().optional().describe("Whatever else the sender said of this number."),
});
export type Tile = z.infer<typeof tileSchema>;

export const columnSchema = z.object({
  key: z.string(),
  label: z.string(),
  good: directionSchema.optional(),
  type: z.enum(["text", "number", "date", "link", "boolean", "badge", "nested"]),
  unit: z.string().nullable(),
  unit_column: z.number().optional().describe("The column that gives each row's own currency or unit."),
  decimal: decimalMark.optional().describe("The decimal mark of the numbers that its cells hold as text."),
  exact: z.boolean().optional().describe("Its numbers need every digit to be told apart."),
  date_order: z.enum(["dmy", "mdy"]).optional().describe("How its cells such as `03/04/2026` are read."),
});
export type Column = z.infer<typeof columnSchema>;

export const totalsSchema = z
  .array(z.object({ column: z.number(), value: z.number(), unit: z.string().nullable() }))
  .describe("The total of each column that adds up, by its index. A table's own total rows are left out.");
export type ColumnTotal = z.infer<typeof totalsSchema>[number];

const columnRoleSchema = z.enum(["name", "label", "state", "message", "number", "detail", "minor", "folded"]);
export type ColumnRole = z.infer<typeof columnRoleSchema>;

export const rowSchema = z.array(anyJson).describe("Cells as they were sent, in column order.");
export type Row = z.infer<typeof rowSchema>;

export const eventSchema = z.object({
  ts: z
    .string()
    .nullable()
    .describe("A date, a UTC time, or null where the event gave none that can be read."),
  written: z
    .string()
    .optional()
    .describe("The time as it was sent, if it names no certain zone. `ts` then has its clock as if in UTC."),
  label: z.string(),
  detail: anyJson.describe("Text, an object of the event's other fields, or null."),
  in_label: z
    .array(z.string())
    .optional()
    .describe("The keys of `detail` whose values `label` already gives."),
});
export type TimelineEvent = z.infer<typeof eventSchema>;

export const factSchema = z.object({
  label: z.string(),
  value: anyJson,
  time: z.string().optional().describe("The date or UTC time that `value` stands for, where it is an epoch."),
});
export type Fact = z.infer<typeof factSchema>;

export const jsonNodeSchema = z.object({
  key: z.union([z.string(), z.number()]).nullable().describe("Its key or index; null for the root."),
  type: z.enum(["object", "array", "value"]),
  size: z.number().describe("How many children it has."),
  value: anyJson.optional().describe("Left out when large: `rows` with `path` pages its children."),
});
export type JsonNode = z.infer<typeof jsonNodeSchema>;

const plotSchema = z.object({
  style: z.enum(["line", "bar"]),
  x: columnSchema,
  series: z.array(columnSchema),
  points: z.array(z.object({ x: z.union([z.string(), z.number()]), values: z.array(z.number().nullable()) })),
  ordered: z
    .boolean()
    .optional()
    .describe("Set on bars whose names run in order, such as weekdays, and so also suit a line."),
  thinned: z.boolean().describe("Whether `points` stands for more rows than it holds."),
});
export type Plot = z.infer<typeof plotSchema>;

const identity = { id: z.string(), title: z.string().nullable() };

export const blockSchema = z
  .discriminatedUnion("kind", [
    z.object({ ...identity, kind: z.literal("kpi"), tiles: z.array(tileSchema) }),
    z.object({
      ...identity,
      kind: z.literal("table"),
      columns: z.array(columnSchema),
      column_roles: z
        .array(columnRoleSchema)
        .describe("What each column is to a reader. It ranks them for display only."),
      rows: z.array(rowSchema),
      row_count: z.number(),
      totals: totalsSchema,
      plot: plotSchema.nullable().describe("The table as a chart, where it suits one."),
    }),
    z.object({ ...identity, kind: z.literal("chart"), plot: plotSchema }),
    z.object({
      ...identity,
      kind: z.literal("timeline"),
      events: z.array(eventSchema),
      event_count: z.number(),
    }),
    z.object({ ...identity, kind: z.literal("markdown"), text: z.string(), part_count: z.number() }),
    z.object({ ...identity, kind: z.literal("facts"), items: z.array(factSchema) }),
    z.object({
      ...identity,
      kind: z.literal("json"),
      root: jsonNodeSchema,
      children: z.array(jsonNodeSchema),
    }),
  ])
  .meta({ id: "Block" });
export type Block = z.infer<typeof blockSchema>;
export type BlockOf<Kind extends BlockKind> = Extract<Block, { kind: Kind }>;
