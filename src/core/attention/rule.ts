import { z } from "zod";
import type { Metric } from "@/core/fields/metric";
import { badRequest } from "@/core/refusal";
import { convert } from "@/core/values/convert";

export const RULES_PER_SERIES = 50;

export const ruleSchema = z
  .object({
    id: z.string(),
    metric: z.string().describe("The metric's label."),
    field: z.string().describe("What the metric is known by, whatever its label."),
    path: z.string().describe("The metric's keys in the payload, when the rule was made."),
    above: z.number().nullable(),
    below: z.number().nullable(),
    unit: z.string().nullable().describe("Of its limits: the metric's, when the rule was made."),
  })
  .meta({ id: "Rule" });
export type Rule = z.infer<typeof ruleSchema>;

export interface Crossing {
  side: "above" | "below";
  limit: number;
}

/** The rule with its limits in the metric's unit, or null if the two cannot be compared. */
export function inUnitOf({ unit }: Metric, rule: Rule): Rule | null {
  if (convert(1, rule.unit, unit) === null) return null;
  const [above, below] = [rule.above, rule.below].map((limit) => limit && convert(limit, rule.unit, unit));
  return { ...rule, above: above ?? null, below: below ?? null, unit };
}

export function crossing({ above, below }: Rule, value: number): Crossing | null {
  if (above !== null && value > above) return { side: "above", limit: above };
  if (below !== null && value < below) return { side: "below", limit: below };
  return null;
}

export function checkLimits({ above, below }: Pick<Rule, "above" | "below">): void {
  if (above === null && below === null) throw badRequest("A rule needs a limit. Give above, below or both.");
  if (above !== null && below !== null && below > above) {
    throw badRequest(
      `Every value is above ${above} or below ${below}, so this rule would always fire. Swap them.`,
    );
  }
}
