import type { z } from "zod";
import { badRequest } from "@/core/refusal";
import { formatNumber } from "@/core/values/format";
import type { ruleSchema } from "./rule-schema";

export const RULES_PER_SERIES = 50;
export const ANY_ROW = "*";

export type Rule = z.infer<typeof ruleSchema>;

/** A number that a rule watches, as one report has it. */
export interface Reading {
  label: string;
  row?: string;
  value: number;
  unit: string | null;
  /** As it was written, where it came as text. */
  text?: string;
}

/** A number that is outside a rule's limits. */
export interface Crossing extends Reading {
  side: "above" | "below";
  limit: number;
  limitUnit: string | null;
  /** How far outside, in the limit's unit. */
  excess: number;
}

/** Why a rule could not be checked: something is missing, or what was sent cannot be compared with its limits. */
export type Unreadable = { row?: string } & ({ missing: "number" | "row" | "table" } | { sent: string });

/** What a rule found in one report, in a form that is cheap to hand between threads. */
export interface Verdict {
  /** In words, if any number is outside its limits. */
  crossed: string | null;
  /** A hash for each such row and side, in rising order. */
  crossings: Float64Array;
  /** In words, if any number could not be read. */
  unchecked: string | null;
  /** A hash for each kind of reason, in rising order. */
  uncheckedReasons: Float64Array;
  /** Whether a number that is not among the crossings is known to be inside. */
  isKnown: boolean;
}

export function checkLimits({ above, below }: Pick<Rule, "above" | "below">): void {
  if (above === null && below === null) throw badRequest("A rule needs a limit. Give above, below or both.");
  if (above !== null && below !== null && below > above) {
    throw badRequest(
      `Every value is above ${above} or below ${below}, so this rule would always fire. Swap them.`,
    );
  }
}

/** "Errors", "Latency of /login", "Latency of any row" */
export function describeTarget({ metric, row }: Pick<Rule, "metric" | "row">): string {
  return row === undefined ? metric : `${metric} of ${row === ANY_ROW ? "any row" : row}`;
}

/** "above 500 ms", "above 9 or below 2" */
export function describeLimits({ above, below, unit }: Rule): string {
  const sides = Object.entries({ above, below });
  return sides
    .flatMap(([side, limit]) => (limit === null ? [] : `${side} ${formatNumber(limit, unit)}`))
    .join(" or ");
}
