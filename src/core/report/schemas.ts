import { z } from "zod";
import { anyJson } from "@/core/json/schema";
import { questionSchema, replySchema } from "@/core/replies/schemas";
import { passageSchema } from "@/core/search/passage";
import { BLOCK_KINDS } from "@/core/view/blocks";
import { previewSchema } from "@/core/view/preview-schema";
import { DISPLAY_HINTS, STATUSES } from "./vocabulary";

export const MAX_SCHEMA_VERSION = 2 ** 31 - 1;

/** Filing's arguments at their tidiest: what clients are told. `readReport` accepts looser spellings too. */
export const reportArgumentsSchema = z.object({
  report_type: z
    .string()
    .describe("namespace.name, such as ops.fleet_health. Keep it the same on every run."),
  title: z.string().describe("One line for a person. 300 characters."),
  payload: anyJson.describe("The content: any JSON, up to 5 MiB."),
  subject: z
    .string()
    .nullish()
    .describe("What it is about (a customer, a region), if you file this type for several."),
  status: z.enum(STATUSES).nullish().describe("warning or error asks for a person's attention. Default: ok."),
  period_start: z.string().nullish().describe("First date or time that it covers, such as 2026-12-21."),
  period_end: z.string().nullish().describe("Last date or time that it covers."),
  display_hint: z
    .enum(DISPLAY_HINTS)
    .nullish()
    .describe("How to show it, if its shape could be read two ways."),
  schema_version: z
    .int()
    .min(1)
    .max(MAX_SCHEMA_VERSION)
    .nullish()
    .describe("Raise it when you change the shape on purpose."),
  idempotency_key: z.string().nullish().describe("Makes a retry safe: a repeat gets the first receipt."),
  question: z
    .string()
    .nullish()
    .describe("Ask a person to decide, on the evidence in payload. Hear back with get_replies."),
  options: z.array(z.string()).nullish().describe("Up to 10 choices. None for a written answer."),
  answer_by: z.string().nullish().describe("When it expires: a time, or a span such as 2h."),
  with_replies: z
    .boolean()
    .nullish()
    .describe("False if no one will read the receipt, so that it is given no replies."),
});
export type ReportArguments = z.infer<typeof reportArgumentsSchema>;

export const receiptSchema = z
  .object({
    success: z.literal(true),
    report_id: z.string(),
    agent_name: z.string(),
    report_type: z.string(),
    created_at: z.string(),
    url: z.string(),
    rendered_as: z.array(z.enum(BLOCK_KINDS)),
    warnings: z.array(z.string()),
    replaced_report_id: z
      .string()
      .optional()
      .describe("The report for the same period that this one corrects."),
    duplicate: z.literal(true).optional(),
    replies: z
      .array(replySchema)
      .optional()
      .describe("Up to five that the agent had not been given, oldest first."),
  })
  .meta({ id: "Receipt" });
export type Receipt = z.infer<typeof receiptSchema>;

const headSchema = z.object({
  id: z.string(),
  agent_name: z.string(),
  user_id: z.string(),
  report_type: z.string(),
  subject: z.string().nullable(),
  title: z.string(),
  status: z.enum(STATUSES),
  display_hint: z.enum(DISPLAY_HINTS).nullable(),
  schema_version: z.number(),
  period_start: z.string().nullable(),
  period_end: z.string().nullable(),
  created_at: z.string(),
  pinned: z.boolean(),
});
export type ReportHead = z.infer<typeof headSchema>;

/** What a link's visitor learns besides the content. Who filed it, and under which type, stays inside the team. */
export const publicHeadSchema = headSchema.pick({
  id: true,
  subject: true,
  title: true,
  status: true,
  period_start: true,
  period_end: true,
  created_at: true,
});
export type PublicHead = z.infer<typeof publicHeadSchema>;

export const reportSchema = headSchema
  .extend({ question: questionSchema.optional(), payload: anyJson })
  .meta({ id: "Report" });
export type Report = z.infer<typeof reportSchema>;

export const summarySchema = headSchema
  .extend({
    preview: previewSchema,
    cursor: z.string().describe("Pass as `cursor` for older reports, or as `after` for newer ones."),
    passage: passageSchema.nullish().describe("In a search, where the payload matches."),
  })
  .meta({ id: "Summary" });
export type Summary = z.infer<typeof summarySchema>;
