import { TRPCError } from "@trpc/server";
import { ZodError, type core } from "zod";
import { badRequest, HTTP_STATUS, quote, Refusal, type RefusalCode } from "@/core/refusal";
import { outageOf } from "@/server/platform/db/outage";
import type { Log } from "@/server/platform/log";

const OUTAGE_RETRY_SECONDS = 5;

/** What a caller is told of any error. Only an error that is our own fault is logged, and none of it is passed on. */
export function toRefusal(error: unknown, log: Log): Refusal {
  const cause = error instanceof TRPCError ? (error.cause ?? error) : error;
  if (cause instanceof Refusal) return cause;
  if (error instanceof TRPCError && error.code !== "INTERNAL_SERVER_ERROR") {
    if (cause instanceof ZodError) return refusalOfInput(cause);
    return new Refusal(
      error.code in HTTP_STATUS ? (error.code as RefusalCode) : "BAD_REQUEST",
      error.message,
    );
  }

  const outage = outageOf(cause);
  log.error({ err: cause }, outage ?? "unexpected error");
  return outage
    ? new Refusal(
        "SERVICE_UNAVAILABLE",
        `${outage}, so the request could not be completed. Try again shortly.`,
        OUTAGE_RETRY_SECONDS,
      )
    : new Refusal("INTERNAL_SERVER_ERROR", "Something went wrong in Debrief. The server's log says where.");
}

export const refusalOfInput = (error: ZodError): Refusal =>
  badRequest(error.issues.slice(0, 3).map(describeIssue).join(" "));

function describeIssue(issue: core.$ZodIssue): string {
  const field = issue.path.join(".") || "The request";
  const unit = "origin" in issue && issue.origin === "string" ? " characters long" : "";
  switch (issue.code) {
    case "invalid_type": {
      const expected = issue.expected === "int" ? "whole number" : issue.expected;
      const kind = `${/^[aeiou]/.test(expected) ? "an" : "a"} ${expected}`;
      return issue.message.endsWith("undefined")
        ? `${field} is required, as ${kind}.`
        : `${field} must be ${kind}.`;
    }
    case "invalid_value":
      return `${field} must be one of ${issue.values.join(", ")}.`;
    case "unrecognized_keys":
      return `${field} takes no field ${quote(issue.keys[0])}. /api/docs lists those that it does.`;
    case "too_big":
      return `${field} must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unit}.`;
    case "too_small":
      if (issue.minimum === 1 && (issue.origin === "string" || issue.origin === "array"))
        return `${field} must not be empty.`;
      return `${field} must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unit}.`;
    default:
      return `${field}: ${issue.message.replace(/\.$/, "")}.`;
  }
}
