import { LIMITS } from "@/core/limits";
import { badRequest, quote } from "@/core/refusal";

const PART = /^[a-z0-9_-]+$/;

/** " Ops.Daily Health " as "ops.daily_health". */
export function tidyType(sent: string): string {
  return sent
    .toLowerCase()
    .split(".")
    .map((part) => part.trim().replace(/\s+/g, "_"))
    .join(".");
}

export const namespaceOf = (reportType: string): string => reportType.slice(0, reportType.indexOf("."));

export function readReportType(sent: unknown, agentName: string, warnings: string[]): string {
  if (typeof sent !== "string") {
    throw badRequest(`report_type is required, as text with a namespace. Try "${agentName}.daily_summary".`);
  }
  if (sent.trim().length > LIMITS.typeLength) {
    throw badRequest(`report_type is longer than ${LIMITS.typeLength} characters. Shorten it.`);
  }

  const type = tidyType(sent.trim());
  const parts = type.split(".");
  if (parts.length > 1 && parts.every((part) => PART.test(part))) {
    if (type !== sent) warnings.push(`report_type ${quote(sent)} was filed as "${type}".`);
    return type;
  }

  const words = type.match(/[a-z0-9_-]+/g) ?? ["daily_summary"];
  const suggestion = (words.length > 1 ? words : [agentName, ...words]).join(".");
  const fault =
    parts.length > 1 ? "may hold only a-z, 0-9, _ and - between single dots" : "needs a namespace";
  throw badRequest(`report_type ${quote(sent)} ${fault}. Try "${suggestion}".`);
}
