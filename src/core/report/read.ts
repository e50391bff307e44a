import { z } from "zod";
import { isJsonObject, type Json } from "@/core/json/value";
import { LIMITS } from "@/core/limits";
import { badRequest, quote } from "@/core/refusal";
import { readQuestion, type AskedQuestion } from "@/core/replies/read-question";
import { readPayload } from "./payload";
import { readPeriod, type Period } from "./period";
import { MAX_SCHEMA_VERSION, reportArgumentsSchema } from "./schemas";
import { statusOf, statusOfPayload } from "./status";
import { readReportType } from "./type";
import { DISPLAY_HINTS, hintOf, type DisplayHint, type Status } from "./vocabulary";

export interface ReportInput extends Period {
  report_type: string;
  title: string;
  payload: Json;
  subject: string | null;
  status: Status;
  display_hint: DisplayHint | null;
  schema_version: number;
  idempotency_key: string | null;
  question: AskedQuestion | null;
  with_replies: boolean;
}

export interface Sender {
  agentName: string;
  now: number;
  /** For a report that names none itself. */
  idempotencyKey?: string;
}

const ARGUMENTS = new Set(Object.keys(reportArgumentsSchema.shape));
/** No more of a line is looked at. Tidying megabytes of one would exhaust the heap. */
const MAX_UNTIDY_LINE = 16_384;

/** The one reader of filing's arguments, for every transport. Each repair adds a sentence to `warnings`. */
export function readReport(sent: unknown, sender: Sender, warnings: string[]): ReportInput {
  if (!isJsonObject(sent)) {
    throw badRequest("A report is one JSON object with report_type, title and payload.");
  }
  const given = (name: keyof ReportInput): Json | undefined => {
    const value = sent[name];
    return value === null || (typeof value === "string" && value.trim() === "") ? undefined : value;
  };

  const report_type = readReportType(given("report_type"), sender.agentName, warnings);
  const title = readTitle(given("title"), warnings);
  const payload = readPayload(sent.payload, warnings);
  const own = isJsonObject(payload) ? payload : {};
  warnOfUnknown(Object.keys(sent), warnings);

  return {
    report_type,
    title,
    payload,
    subject: readName("subject", given("subject"), LIMITS.subjectLength),
    status: readStatus(given("status")) ?? statusOfPayload(payload) ?? "ok",
    display_hint: readHint(given("display_hint"), warnings) ?? readHint(own.display_hint, warnings),
    schema_version: readSchemaVersion(given("schema_version")),
    ...readPeriod(given("period_start"), given("period_end"), sender.now, warnings),
    idempotency_key: readName(
      "idempotency_key",
      given("idempotency_key") ?? sender.idempotencyKey,
      LIMITS.idempotencyKeyLength,
    ),
    question: readQuestion(sent, sender.now, warnings),
    with_replies: readFlag("with_replies", given("with_replies")) ?? true,
  };
}

/** One line of text that any database stores: no control characters, and no half of an emoji. */
function readLine(field: string, sent: Json): string {
  if (typeof sent !== "string" && typeof sent !== "number") {
    throw badRequest(`${field} must be text, not ${quote(sent)}.`);
  }
  return String(sent)
    .trim()
    .slice(0, MAX_UNTIDY_LINE)
    .toWellFormed()
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
}

function readTitle(sent: Json | undefined, warnings: string[]): string {
  const title = sent === undefined ? "" : readLine("title", sent);
  if (title === "") throw badRequest("title is required. Say in one line what the report is.");

  // No character is longer than two code units, so this is enough to tell whether there are too many.
  const characters = title.length > LIMITS.titleLength ? [...title.slice(0, 2 * LIMITS.titleLength + 2)] : [];
  if (characters.length > LIMITS.titleLength) {
    warnings.push(`title was cut to ${LIMITS.titleLength} characters. Put the rest in payload.`);
    return `${characters.slice(0, LIMITS.titleLength - 1).join("")}…`;
  }
  if (title !== String(sent).trim()) warnings.push("title was tidied into one line of plain text.");
  return title;
}

/** Text that identifies something is never cut: two long names could become one. */
function readName(field: string, sent: Json | undefined, maxLength: number): string | null {
  if (sent === undefined) return null;
  if (typeof sent === "number" && Math.abs(sent) > Number.MAX_SAFE_INTEGER) {
    throw badRequest(`${field} is too large a number to hold exactly. Send it as text.`);
  }
  const name = readLine(field, sent).normalize();
  if (name.length > maxLength || String(sent).trim().length > MAX_UNTIDY_LINE)
    throw badRequest(`${field} is longer than ${maxLength} characters. Shorten it.`);
  return name || null;
}

function readFlag(field: string, sent: Json | undefined): boolean | undefined {
  if (sent === undefined || typeof sent === "boolean") return sent;
  const flag = z.stringbool().safeParse(String(sent)).data;
  if (flag === undefined) throw badRequest(`${field} must be true or false, not ${quote(sent)}.`);
  return flag;
}

function readStatus(sent: Json | undefined): Status | undefined {
  const status = statusOf(sent);
  if (sent !== undefined && !status) {
    throw badRequest(`status ${quote(sent)} is not understood. Use "ok", "warning" or "error".`);
  }
  return status;
}

function readHint(sent: Json | undefined, warnings: string[]): DisplayHint | null {
  if (sent === undefined || sent === null || sent === "") return null;
  const hint = hintOf(sent);
  if (!hint)
    warnings.push(`display_hint ${quote(sent)} was ignored. Use one of ${DISPLAY_HINTS.join(", ")}.`);
  return hint ?? null;
}

function readSchemaVersion(sent: Json | undefined): number {
  if (sent === undefined) return 1;
  const version =
    typeof sent === "string" && /^\s*v?\d+(\.0)?\s*$/i.test(sent) ? Number(sent.replace(/v/i, "")) : sent;
  if (
    typeof version === "number" &&
    Number.isInteger(version) &&
    version >= 1 &&
    version <= MAX_SCHEMA_VERSION
  ) {
    return version;
  }
  throw badRequest(`schema_version ${quote(sent)} must be a whole number from 1 to ${MAX_SCHEMA_VERSION}.`);
}

function warnOfUnknown(names: string[], warnings: string[]): void {
  const unknown = names.filter((name) => !ARGUMENTS.has(name));
  if (unknown.length === 0) return;
  const listed = unknown.slice(0, 8).map(quote).join(", ") + (unknown.length > 8 ? " and more" : "");
  const advice = unknown.some((name) => name === "agent_name" || name === "user_id")
    ? "A report's agent and user come from the key."
    : "Put all content in payload.";
  warnings.push(`Unknown arguments were ignored: ${listed}. ${advice}`);
}
