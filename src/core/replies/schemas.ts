import { z } from "zod";

/** Every way in which a question ends. */
export const QUESTION_OUTCOMES = ["answered", "declined", "expired", "withdrawn", "deleted"] as const;
export type QuestionOutcome = (typeof QUESTION_OUTCOMES)[number];
/** Those in which no person has dealt with it. */
export const UNATTENDED: readonly string[] = ["expired", "withdrawn", "deleted"] satisfies QuestionOutcome[];
export const QUESTION_STATES = ["open", ...QUESTION_OUTCOMES] as const;

const firstGivenAt = z.string().nullable().describe("When the agent was first given it. Null until then.");

export const questionSchema = z
  .object({
    report_id: z.string().describe("The first report that asked it."),
    text: z.string(),
    options: z.array(z.string()).describe("Empty for a written answer."),
    answer_by: z.string().nullable(),
    state: z.enum(QUESTION_STATES),
    option: z.string().nullable().describe("The one that was chosen."),
    comment: z.string().nullable().describe("What the person wrote."),
    by: z.string().nullable().describe("The email address of the person who closed it."),
    by_name: z.string().nullable(),
    closed_at: z.string().nullable(),
    first_given_at: firstGivenAt,
  })
  .meta({ id: "Question" });
export type Question = z.infer<typeof questionSchema>;

export const noteSchema = z
  .object({
    id: z.string(),
    report_id: z.string().describe("The report on which it was left. A row's note can outlive it."),
    block: z.string().nullable(),
    row: z.string().nullable(),
    text: z.string(),
    by: z.string().describe("Its author's email address."),
    by_name: z.string(),
    at: z.string(),
    first_given_at: firstGivenAt,
    can_delete: z.boolean(),
  })
  .meta({ id: "Note" });
export type Note = z.infer<typeof noteSchema>;

/** A note, or the outcome of a question, as the agent gets it. */
export const replySchema = z
  .object({
    id: z.string(),
    kind: z.enum(["answer", "note", "declined", "expired", "deleted"]),
    report_id: z.string(),
    question: z.string().nullable().describe("Null for a note, and once the report is deleted."),
    option: z.string().nullable().describe("The one that was chosen. Only an `answer` has one."),
    text: z.string().nullable().describe("What the person wrote."),
    row: z.string().nullable().describe("For a note on a row: its name."),
    by: z.string().nullable().describe("The person's email address."),
    at: z.string(),
    first_given_at: z
      .string()
      .nullable()
      .describe("Null the first time that the agent is given it. Otherwise it may have been acted on."),
  })
  .meta({ id: "Reply" });
export type Reply = z.infer<typeof replySchema>;
