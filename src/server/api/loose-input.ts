import { z } from "zod";
import { parseExactly } from "@/core/json/parse";
import { fieldsOfInput, itemsOf, type JsonSchema } from "./json-schema";

/** In the metadata of a field whose blank value means something other than leaving it out. */
export const WHEN_BLANK = "x-when-blank";

const isBlank = (value: unknown): boolean =>
  value === null || (typeof value === "string" && value.trim() === "");

const isNumeric = ({ type }: JsonSchema): boolean => type === "number" || type === "integer";

const plain = (choice: string): string => choice.trim().toLowerCase();

/** The value as the type that its field wants, where it can be read as that. Otherwise the schema will refuse it. */
function coerce(value: unknown, field: JsonSchema = {}): unknown {
  if (field.type === "array") {
    const list =
      typeof value === "string" && value.trimStart().startsWith("[") ? parseExactly(value) : undefined;
    return [list ?? value].flat().map((item) => coerce(item, itemsOf(field)));
  }
  if (field.type === "string" && typeof value === "number") return String(value);
  if (typeof value !== "string") return value;
  if (field.enum) {
    const wanted = plain(value);
    return field.enum.find((choice) => plain(String(choice)) === wanted) ?? value;
  }
  if (isNumeric(field)) return Number.isNaN(Number(value)) ? value : Number(value);
  return field.type === "boolean" ? (z.stringbool().safeParse(value).data ?? value) : value;
}

/**
 * For a JSON body, in which a shell script or a form tool often quotes a number or capitalises a choice.
 * All else is left as it was sent.
 */
export function bodyReader(schema: z.ZodType): (sent: Record<string, unknown>) => Record<string, unknown> {
  const loose = [...fieldsOfInput(schema).fields].filter(
    ([, field]) => isNumeric(field) || field.enum || itemsOf(field).enum,
  );
  return (sent) => {
    for (const [name, field] of loose)
      if (name in sent && !isBlank(sent[name])) sent[name] = coerce(sent[name], field);
    return sent;
  };
}

/**
 * For query strings and models' arguments, where numbers and lists come as text, text as numbers, a list of one as its
 * item, and absent values as null or "". The schema itself stays strict, as typed callers expect.
 */
export function looseReader(
  schema: z.ZodType,
  checkNames: (sent: string[], known: string[]) => void,
): (sent: Record<string, unknown>) => Record<string, unknown> {
  const { fields } = fieldsOfInput(schema);
  return (sent) => {
    const tidy = Object.fromEntries(
      Object.entries(sent)
        .map(([name, value]) => [
          name,
          isBlank(value) ? fields.get(name)?.[WHEN_BLANK] : coerce(value, fields.get(name)),
        ])
        .filter(([, value]) => value !== undefined),
    );
    checkNames(Object.keys(tidy), [...fields.keys()]);
    return tidy;
  };
}
