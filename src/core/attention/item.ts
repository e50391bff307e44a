import { z } from "zod";
import { QUESTION_OUTCOMES, questionSchema, type Question } from "@/core/replies/schemas";
import { ATTENTION_KINDS } from "./kinds";

/**
 * Why an item closed: its cause ended, a newer item took its place, or a person set it aside or removed its source.
 * A question closes only with one of its own outcomes.
 */
const RESOLUTIONS = ["recovered", "replaced", "dismissed", ...QUESTION_OUTCOMES] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export const itemSchema = z
  .object({
    id: z.string(),
    kind: z.enum(ATTENTION_KINDS),
    severity: z.enum(["warning", "error"]),
    agent_name: z.string(),
    report_type: z.string(),
    subject: z.string().nullable(),
    series_id: z.string(),
    message: z.string(),
    report_id: z
      .string()
      .nullable()
      .describe("The newest report that showed its cause. Null for `late`, and once that is deleted."),
    report_count: z.number().nullable().describe("For `flagged`: how many reports it stands for."),
    rule_id: z.string().nullable().describe("For `threshold`: its rule."),
    limit_state: z
      .enum(["crossed", "recovering", "unconfirmed", "unchecked"])
      .nullable()
      .describe(
        "For `threshold`. `recovering`: one report is back inside. `unconfirmed`: it was crossed, and " +
          "cannot be read now. `unchecked`: the item that says why a limit cannot be checked.",
      ),
    opened_at: z.string(),
    snoozed_until: z.string().nullable(),
    closed_at: z.string().nullable(),
    resolution: z.enum(RESOLUTIONS).nullable(),
    dismissed_by: z.string().nullable().describe("The email address of the person who dismissed it."),
    question: questionSchema.optional().describe("For `question`, until its report is deleted."),
  })
  .meta({ id: "AttentionItem" });
export type Item = z.infer<typeof itemSchema>;

/** What an item says. */
export interface ItemContent
  extends
    Pick<Item, "kind" | "severity" | "message" | "report_id">,
    Partial<Pick<Item, "report_count" | "rule_id" | "limit_state">> {
  /** The newest few of the reports that it stands for, newest first. */
  report_ids?: string[];
}

/** What the store must be told of one item. A question's alert carries the question as it now stands. */
export type ItemChange = { id: string; question?: Question } & (
  | { opened: ItemContent; wasDeferred?: true; openedAt?: Date }
  | { updated: Partial<ItemContent>; endsSnooze?: boolean }
  | { closed: Resolution }
);
