import { z } from "zod";
import { badRequest, quote } from "@/core/refusal";
import { labelsMeantBy } from "@/core/series/metric-name";
import { convert } from "@/core/values/convert";
import type { Metric } from "@/core/view/view";

export const RULES_PER_SERIES = 50;

export const ruleSchema = z
  .object({
    id: z.string(),
    metric: z.string().describe("The metric's label."),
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

/** The one of these labels that someone means. */
export function metricNamed(name: string, labels: string[]): string {
  if (labels.includes(name)) return name;
  const [label] = labelsMeantBy(name).flatMap((meant) =>
    labels.filter((each) => each.toLowerCase() === meant),
  );
  if (label !== undefined) return label;
  const choices =
    labels.length > 0 ? `Use one of ${labels.slice(0, 20).map(quote).join(", ")}.` : "It has no numbers yet.";
  throw badRequest(`metric ${quote(name)} is not in this series. ${choices}`);
}
