import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import type { AppRouter } from "@/server/api/root";

/** What each procedure takes, as in `Inputs["agents"]["create"]`. */
export type Inputs = inferRouterInputs<AppRouter>;
/** What each procedure returns, as in `Outputs["agents"]["get"]`. */
export type Outputs = inferRouterOutputs<AppRouter>;

export interface NewReport extends Omit<Inputs["reports"]["create"], "payload"> {
  /** Sent as `JSON.stringify` writes it, so it may hold dates and values of your own interfaces. */
  payload: object | string | number | boolean;
}

export type Receipt = Outputs["reports"]["create"];
/** A note, or the outcome of a question. */
export type Reply = Outputs["replies"]["list"]["replies"][number];
export type Report = Outputs["reports"]["get"];
/** A report with a preview in place of its payload, and the `cursor` that resumes after it. */
export type Summary = Outputs["reports"]["list"]["reports"][number];

/** A list's input, less the place to start from. */
type Filters<Input> = Omit<Extract<Input, object>, "cursor" | "after">;
export type ReportFilters = Filters<Inputs["reports"]["list"]>;
