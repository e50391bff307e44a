import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { LIMITS } from "@/core/limits";
import { badRequest, quote } from "@/core/refusal";
import { isBlank } from "@/core/values/text";
import { readDeadline } from "./deadline";
import { readOptions } from "./options";
import type { Question } from "./schemas";
import { tidyLines } from "./text";

export type AskedQuestion = Pick<Question, "text" | "options" | "answer_by">;

/** Models fill an argument that they have no use for with "", "none" or an empty list. */
function given(value: Json | undefined): Json | undefined {
  const isEmpty = value === false || (Array.isArray(value) && value.length === 0);
  return value === undefined || isEmpty || isBlank(value) ? undefined : value;
}

/** The question in a report's arguments, or null if it asks none. */
export function readQuestion(sent: JsonObject, now: number, warnings: string[]): AskedQuestion | null {
  // Some models put all three inside `question`.
  const nested = isJsonObject(sent.question) ? sent.question : {};
  const options = given(sent.options ?? nested.options);
  const answerBy = given(sent.answer_by ?? nested.answer_by);
  const text = readText(given(nested.text ?? nested.question ?? sent.question));

  if (text === "") {
    if (options !== undefined || answerBy !== undefined)
      warnings.push("Nothing was asked: options and answer_by are ignored without a question.");
    return null;
  }
  return { text, options: readOptions(options, warnings), answer_by: readDeadline(answerBy, now, warnings) };
}

/** Never cut, since a person would then decide on half of it. */
function readText(sent: Json | undefined): string {
  if (sent === undefined) return "";
  if (typeof sent !== "string")
    throw badRequest(`question must be text, such as "Pay this invoice?", and not ${quote(sent)}.`);
  if (sent.trim().length > LIMITS.questionLength) {
    throw badRequest(
      `question is longer than ${LIMITS.questionLength.toLocaleString("en")} characters. Ask in a sentence or two, and put the evidence in payload.`,
    );
  }
  return tidyLines(sent);
}
