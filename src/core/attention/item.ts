import { z } from "zod";
import { ATTENTION_KINDS } from "./kinds";

/** Why an item closed: its cause ended, a newer item took its place, or its owner waved it away or removed its rule or agent. */
export const RESOLUTIONS = ["recovered", "replaced", "dismissed"] as const;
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
      .describe("The report that opened it. Null for `late`, and once it is deleted."),
    opened_at: z.string(),
    snoozed_until: z.string().nullable(),
    closed_at: z.string().nullable(),
    resolution: z.enum(RESOLUTIONS).nullable(),
  })
  .meta({ id: "AttentionItem" });
export type Item = z.infer<typeof itemSchema>;

/** An item as a series opens it. */
export type Opening = Pick<Item, "id" | "kind" | "severity" | "message" | "report_id">;

export type Change = { opened: Opening; wasHeld?: true } | { closed: string; resolution: Resolution };
