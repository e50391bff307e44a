import { z } from "zod";

/** In the metadata of a field whose blank value means something other than leaving it out. */
export const WHEN_BLANK = "x-when-blank";

const readerOf = (type: unknown): ((text: string) => unknown) | undefined => {
  if (type === "number" || type === "integer")
    return (text) => (Number.isNaN(Number(text)) ? text : Number(text));
  if (type === "boolean") return (text) => z.stringbool().safeParse(text).data ?? text;
  return undefined;
};

/**
 * For query strings and models' arguments, where numbers come as text, text as numbers, and absent values as
 * null or "". The schema itself stays strict, as typed callers expect.
 */
export function looseReader(
  schema: z.ZodType,
  checkNames: (sent: string[], known: string[]) => void,
): (sent: Record<string, unknown>) => Record<string, unknown> {
  const { properties = {} } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  const types = new Map(
    Object.entries(properties).map(([name, field]) => [name, typeof field === "object" && field.type]),
  );

  const read = (name: string, value: unknown): unknown => {
    if (typeof value === "number" && types.get(name) === "string") return String(value);
    return typeof value === "string" ? (readerOf(types.get(name))?.(value) ?? value) : value;
  };
  const meaningOfBlank = (name: string): unknown =>
    (properties[name] as Record<string, unknown> | undefined)?.[WHEN_BLANK];
  const isBlank = (value: unknown): boolean =>
    value === null || (typeof value === "string" && value.trim() === "");

  return (sent) => {
    const tidy = Object.fromEntries(
      Object.entries(sent)
        .map(([name, value]) => [name, isBlank(value) ? meaningOfBlank(name) : read(name, value)])
        .filter(([, value]) => value !== undefined),
    );
    checkNames(Object.keys(tidy), [...types.keys()]);
    return tidy;
  };
}
