import { z } from "zod";
import { ATTENTION_KINDS } from "@/core/attention/kinds";
import { isTimezone } from "@/core/timezone";
import { WHEN_BLANK } from "./loose-input";

/** A parser that gives a procedure or tool its input's type and documentation, and checks nothing. */
export interface Unparsed<Value> {
  (value: unknown): Value;
  schema: z.ZodObject;
}

/** For filing's arguments only: `readReport` checks those, and accepts more spellings than the schema shows. */
export function unparsed<Schema extends z.ZodObject>(schema: Schema): Unparsed<z.output<Schema>> {
  return Object.assign((value: unknown) => value as z.output<Schema>, { schema });
}

/** Short text that any database can look up or store. */
export const text = (maxLength = 256): z.ZodString =>
  z
    .string()
    .max(maxLength)
    .refine((value) => value.isWellFormed() && !value.includes("\0"), "remove the NUL or broken character");

/** What a webhook or a person's mail hears of. */
export const subscribed = {
  attention_kinds: z.array(z.enum(ATTENTION_KINDS)),
  report_types: z
    .array(text(130))
    .max(100)
    .describe("Each is exact, a prefix such as `ops.*`, or `*` for all."),
};

export const byId = z.object({ id: text() });
export const byName = z.object({ name: text() });

export const tableId = text(1024).optional().describe("A table's `id`. Default: the first table.");
export const rowName = text(1024)
  .min(1)
  .describe("The text of a row's identifying cell, or of several joined by ` / `.");

export const paging = {
  limit: z.int().min(1).max(200).default(50),
  cursor: text(1024).optional().describe("The `next_cursor` of the page before."),
};
export const afterCursor = text()
  .optional()
  .describe("List oldest first, from this cursor. `0` is the beginning.")
  .meta({ [WHEN_BLANK]: "0" });

export const nextCursor = z.string().nullable();

export const done = z.object({ success: z.literal(true) });

export const downloadSchema = z.object({
  filename: z.string().nullable().describe("Null for content that is shown and not saved."),
  content_type: z.string(),
  base64: z.string(),
});
export type Download = z.infer<typeof downloadSchema>;

export const searchZone = z
  .string()
  .max(100)
  .refine(isTimezone, "use a time zone's name, such as Europe/Berlin")
  .optional()
  .describe("The zone in which a date in `search` is meant. Default: UTC.");

export const dayZone = searchZone.describe("The zone in which days begin and end. Default: UTC.");
