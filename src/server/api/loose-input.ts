import { z } from "zod";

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
export function looseReader(schema: z.ZodType): (sent: Record<string, unknown>) => Record<string, unknown> {
  const { properties = {} } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  const types = new Map(
    Object.entries(properties).map(([name, field]) => [name, typeof field === "object" && field.type]),
  );

  const read = (name: string, value: unknown): unknown => {
    if (typeof value === "number" && types.get(name) === "string") return String(value);
    return typeof value === "string" ? (readerOf(types.get(name))?.(value) ?? value) : value;
  };
  return (sent) =>
    Object.fromEntries(
      Object.entries(sent)
        .filter(([, value]) => value !== null && !(typeof value === "string" && value.trim() === ""))
        .map(([name, value]) => [name, read(name, value)]),
    );
}
